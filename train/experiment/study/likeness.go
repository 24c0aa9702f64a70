package study

import (
	"context"
	"path"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

// likeness says how alike the vectors are that a layer gives the clusters of
// one graph: the mean cosine over their pairs, averaged over the test graphs.
type likeness struct {
	Layer  string  `json:"layer"`
	Cosine float64 `json:"cosine"`
	// Centred is the same after subtracting the mean vector of all test graphs.
	// An offset that all vectors share, as after a ReLU, raises Cosine although
	// it loses nothing.
	Centred float64 `json:"centred"`
}

// probe gathers the likeness of one layer, in two passes over the graphs.
type probe struct {
	layer   string
	vectors ops.Matrix[float64]
	// coarser is set if the vectors are not one for each cluster.
	coarser         bool
	centre          []float64
	cosine, centred average
}

type average struct{ sum, count float64 }

func (a *average) add(x float64) { a.sum, a.count = a.sum+x, a.count+1 }

func (a average) value() float64 { return a.sum / a.count }

// measureLikeness looks at each layer that exposes "clusters".
func measureLikeness(ctx context.Context, d *train.Data, member models.Member, test []int) ([]likeness, error) {
	preparation := d.Blueprint.Config.Preparation()
	var probes []*probe
	network, err := layers.NewNetwork(member.Parameters, member.Featuriser.Layout(preparation), layers.Evaluation, func(s *layers.Scope, b *layers.Batch) {
		outputs, _ := d.Blueprint.Forward(s, b)
		s.Keep(outputs, new(ops.Matrix[float64]))
		exposed := slices.DeleteFunc(slices.Clone(s.Exposed()), func(e layers.Exposed) bool { return path.Base(e.Name) != "clusters" })
		for i, e := range exposed {
			if i == len(probes) {
				probes = append(probes, &probe{layer: path.Dir(e.Name), centre: make([]float64, s.Width(e.Node))})
			}
			s.Keep(e.Node, &probes[i].vectors)
		}
	})
	if err != nil || len(probes) == 0 || d.Examples[0].Structure.Clustering == nil {
		return nil, err
	}
	for _, look := range []func(*probe){func(p *probe) { p.addToCentre(len(test)) }, (*probe).addCosines} {
		for _, i := range test {
			sample := member.Featuriser.Encode(d.Examples[i].Structure, preparation)
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if err := network.Run([]*data.Sample{sample}, ops.RunOptions{}); err != nil {
				return nil, err
			}
			for _, p := range probes {
				p.coarser = p.coarser || p.vectors.Rows != sample.Clustering.Count()
				look(p)
			}
		}
	}
	var all []likeness
	for _, p := range probes {
		if !p.coarser && p.cosine.count > 0 && p.centred.count > 0 {
			all = append(all, likeness{p.layer, p.cosine.value(), p.centred.value()})
		}
	}
	return all, nil
}

func (p *probe) addToCentre(graphs int) {
	for i := range p.vectors.Rows {
		floats.AddScaled(p.centre, 1/float64(graphs*p.vectors.Rows), p.vectors.Row(i))
	}
}

func (p *probe) addCosines() {
	if cosine, ok := meanCosine(p.vectors, make([]float64, p.vectors.Cols)); ok {
		p.cosine.add(cosine)
	}
	if cosine, ok := meanCosine(p.vectors, p.centre); ok {
		p.centred.add(cosine)
	}
}

// meanCosine returns the mean over all pairs of rows, seen from an origin. It
// needs two rows that differ from the origin. For n unit vectors, the cosines
// of the ordered pairs add up to |their sum|² − n.
func meanCosine(vectors ops.Matrix[float64], origin []float64) (float64, bool) {
	sum, row, n := make([]float64, vectors.Cols), make([]float64, vectors.Cols), 0.0
	for i := range vectors.Rows {
		if norm := floats.Norm(floats.SubTo(row, vectors.Row(i), origin), 2); norm > 0 {
			floats.AddScaled(sum, 1/norm, row)
			n++
		}
	}
	return (floats.Dot(sum, sum) - n) / (n * (n - 1)), n > 1
}
