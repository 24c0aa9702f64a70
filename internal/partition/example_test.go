package partition_test

import (
	"fmt"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/partition"
)

func Example() {
	// Two triangles, joined by the edge 2-3.
	adj := graph.NewAdjacency(6, []graph.Edge{{0, 1}, {1, 2}, {0, 2}, {2, 3}, {3, 4}, {4, 5}, {3, 5}})
	part := partition.Multilevel(adj, 2, 0)
	clusters, err := partition.Grow(adj, part)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println("cut edges:", partition.EdgeCut(adj, part))
	fmt.Println("clusters:", clusters.Of(int(part[0])), clusters.Of(int(part[5])))
	fmt.Printf("adjacency: %.2f\n", clusters.Normalized())
	// Output:
	// cut edges: 1
	// clusters: [0 1 2 3] [2 3 4 5]
	// adjacency: [0.67 0.33 0.33 0.67]
}
