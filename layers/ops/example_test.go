package ops_test

import (
	"fmt"
	"log"

	"gorgonia.org/gorgonia"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

// One compiled expression gives the gradient of Σ (w·x)² for any number of values x.
func Example() {
	var values []float64
	rows := ops.Live("values", func() int { return len(values) })
	w := &ops.Parameter{Name: "w", Rows: 1, Cols: 1, Value: ops.Buffer{F32: []float32{3}}, Gradient: ops.NewBuffer(ops.Float32, 1)}

	var result ops.Matrix[float64]
	network, err := layers.NewNetwork(layers.NewParameters(ops.Float32, 0), data.Layout{}, layers.Training, func(s *layers.Scope, _ *layers.Batch) {
		x := s.Feed(rows, ops.Fixed(1), func(m ops.Matrix[float64]) { copy(m.Data, values) })
		loss := s.Sum(s.Stock(gorgonia.Square(s.Mul(x, s.Parameter(w)))))
		s.Keep(loss, &result)
		s.Differentiate(loss)
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, values = range [][]float64{{1, 2}, {1, 1, 1}} {
		if err := network.Run(nil, ops.RunOptions{}); err != nil {
			log.Fatal(err)
		}
		fmt.Println("loss", result.Data, "gradient", w.Gradient.Values())
	}
	// Output:
	// loss [45] gradient [30]
	// loss [27] gradient [18]
}

func ExampleGraph_Named() {
	_, err := layers.NewNetwork(layers.NewParameters(ops.Float32, 0), data.Layout{}, layers.Training, func(s *layers.Scope, b *layers.Batch) {
		x, w := s.Fill(b.Nodes, ops.Fixed(8), 1), s.Fill(ops.Fixed(4), ops.Fixed(2), 1)
		s.Named("encoder").MatMul(x, w)
	})
	fmt.Println(err)
	// Output: layer encoder: MatMul: the shapes (nodes × 8) and (4 × 2) do not fit
}
