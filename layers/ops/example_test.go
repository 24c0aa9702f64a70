package ops_test

import (
	"fmt"
	"log"

	"gorgonia.org/gorgonia"

	"github.com/cgt-go/cgt/layers/ops"
)

// One compiled program gives the gradient of Σ (w·x)² for any number of values x.
func Example() {
	var values []float64
	rows := ops.Live("values", func() int { return len(values) })
	w := &ops.Parameter{Name: "w", Rows: 1, Cols: 1, Value: ops.Buffer{F32: []float32{3}}, Gradient: ops.NewBuffer(ops.Float32, 1)}

	var result ops.Matrix[float64]
	program, err := ops.Compile(ops.Float32, func(g *ops.Graph) {
		x := g.Feed(rows, ops.Fixed(1), func(m ops.Matrix[float64]) { copy(m.Data, values) })
		loss := g.Sum(g.Stock(gorgonia.Square(g.Mul(x, g.Parameter(w)))))
		g.Keep(loss, &result)
		g.Differentiate(loss)
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, values = range [][]float64{{1, 2}, {1, 1, 1}} {
		if err := program.Run(ops.RunOptions{}); err != nil {
			log.Fatal(err)
		}
		fmt.Println("loss", result.Data, "gradient", w.Gradient.Values())
	}
	// Output:
	// loss [45] gradient [30]
	// loss [27] gradient [18]
}

func ExampleGraph_Named() {
	nodes := ops.Live("nodes", func() int { return 0 })
	_, err := ops.Compile(ops.Float32, func(g *ops.Graph) {
		x, w := g.Fill(nodes, ops.Fixed(8), 1), g.Fill(ops.Fixed(4), ops.Fixed(2), 1)
		g.Named("encoder").MatMul(x, w)
	})
	fmt.Println(err)
	// Output: layer encoder: MatMul: the shapes (nodes × 8) and (4 × 2) do not fit
}
