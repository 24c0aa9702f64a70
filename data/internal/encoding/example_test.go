package encoding_test

import (
	"fmt"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/encoding"
)

// Only the nodes of the triangle can be back after three steps.
func ExampleRandomWalk() {
	triangleWithTail := graph.NewAdjacency(4, []graph.Edge{{0, 1}, {1, 2}, {2, 0}, {2, 3}})
	const steps = 3
	rwse := encoding.RandomWalk(triangleWithTail, steps)
	for node := range 4 {
		fmt.Printf("%.3f\n", rwse[node*steps:(node+1)*steps])
	}
	// Output:
	// [0.000 0.417 0.167]
	// [0.000 0.417 0.167]
	// [0.000 0.667 0.167]
	// [0.000 0.333 0.000]
}

// The first eigenvector runs along a path.
func ExampleLaplacian() {
	path := graph.NewAdjacency(4, []graph.Edge{{0, 1}, {1, 2}, {2, 3}})
	position, err := encoding.Laplacian(path, 1)
	fmt.Printf("%.3f %v\n", position, err)
	// Output: [0.577 0.408 -0.408 -0.577] <nil>
}
