package datasets_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
)

func ExampleLoad() {
	d, err := datasets.Load(context.Background(), "../../examples/data/shapes-tu", data.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Name, d.Format, len(d.Graphs), d.Graphs[0].Edges)
	// Output: SHAPES TU 20 [[0 1] [0 3] [1 2] [2 3]]
}

func ExampleOpen() {
	s, err := datasets.Open(context.Background(), "../../examples/data/shapes-ogb", data.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()
	nodes := 0
	for record, err := range s.Records() {
		if err != nil {
			log.Fatal(err) // The rest cannot be read.
		}
		if record.Err == nil {
			nodes += record.Graph.Nodes
		}
	}
	fmt.Println(nodes, "nodes")
	// Output: 170 nodes
}
