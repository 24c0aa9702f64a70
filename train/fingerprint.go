package train

import (
	"math"

	"github.com/cgt-go/cgt/data/graph"
)

// digest is a quick hash that tells changed data from unchanged.
type digest uint64

func (d *digest) add(v uint64) {
	*d = (*d ^ digest(v)) * 0x9e3779b97f4a7c15
	*d ^= *d >> 29
}

func (d *digest) addTexts(texts ...string) {
	for _, text := range texts {
		d.add(uint64(len(text)) << 8)
		for _, b := range []byte(text) {
			d.add(uint64(b))
		}
	}
}

func (d *digest) addFold(fold Fold) {
	for _, part := range [][]int{fold.Train, fold.Validation, fold.Test} {
		d.add(uint64(len(part)))
		for _, i := range part {
			d.add(uint64(i))
		}
	}
}

func (f Fold) digest() uint64 {
	var d digest
	d.addFold(f)
	return uint64(d)
}

func fingerprint(graphs []*graph.Graph) uint64 {
	var d digest
	for _, g := range graphs {
		d.add(uint64(g.Nodes))
		d.addTexts(g.Targets...)
		d.addTexts(string(g.Split), g.Group)
		for _, e := range g.Edges {
			d.add(uint64(e[0])<<32 | uint64(e[1]))
		}
		for _, columns := range [][]graph.Column{g.NodeFeatures, g.EdgeFeatures} {
			for _, c := range columns {
				d.addTexts(c.Categories...)
				for _, x := range c.Numbers {
					d.add(math.Float64bits(x))
				}
			}
		}
	}
	return uint64(d)
}
