package layers

import (
	"fmt"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers/ops"
)

// Coarsened is a batch in which each part of a finer graph has become one node:
// see [data.Sample.Pooled]. It has nodes and edges, and so serves any [Layer],
// but has no input features and no clusters.
type Coarsened struct {
	*Batch
	// Parts (nodes × finer nodes) says which finer nodes each node stands for.
	Parts *ops.Pattern
}

// Coarsened returns the graphs after level + 1 rounds of pooling. The finer
// nodes of level 0 are those of b.
func (b *Batch) Coarsened(level int) *Coarsened {
	for len(b.coarsened) <= level {
		b.addLevel()
	}
	c := b.coarsened[level]
	c.begin(b.scope)
	return c
}

func (b *Batch) addLevel() {
	level, finer, c := len(b.coarsened), b, &Coarsened{Batch: &Batch{}}
	if level > 0 {
		finer = b.coarsened[level-1].Batch
	}
	c.describe(b.Graphs, fmt.Sprintf("level %d ", level+1))
	c.Parts = b.pattern(finer.Nodes, c.Nodes, finer.Nodes, func(csr *ops.CSR, i int, s *data.Sample) {
		clustering(s)
		for _, part := range s.Pooled(level).Parts {
			csr.AppendRow(int32(c.starts[i].node) + part)
		}
	}).T()
	c.begin(b.scope)
	c.pool(b, level)
	b.coarsened = append(b.coarsened, c)
}

// pool loads the given level of each sample of b.
func (c *Coarsened) pool(b *Batch, level int) {
	pooled := c.samples[:0]
	for _, s := range b.samples {
		if s.Clustering != nil { // else Parts reports the mistake
			s = s.Pooled(level).Sample
		}
		pooled = append(pooled, s)
	}
	c.load(pooled, b.first)
}
