package layertest_test

import (
	"fmt"

	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/layertest"
)

func ExampleCheck() {
	fmt.Println(layertest.Check(func(s *layers.Scope, b *layers.Batch, x *layers.Node) *layers.Node {
		return layers.NewGCN(s, layertest.Width, 4).Forward(b, x)
	}))

	// This mean over neighbours forgets that a node may have none.
	fmt.Println(layertest.Check(func(s *layers.Scope, b *layers.Batch, x *layers.Node) *layers.Node {
		return s.Div(s.SpMM(b.Adjacency, x), s.Counts(b.Adjacency))
	}))
	// Output:
	// <nil>
	// degenerate graphs: on the graph of one node, element 0 of the result for node 0 of the graph of one node is NaN
}
