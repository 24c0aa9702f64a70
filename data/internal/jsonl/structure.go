package jsonl

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/jsonvalue"
)

// readStructure gives g its nodes, edges and features.
func (r *reader) readStructure(g *graph.Graph, l line) (err error) {
	if g.Edges, err = readEdges(l.Get("edge_index")); err != nil {
		return err
	}
	nodeRows := r.nodes.rows(l)
	if g.Nodes, err = countNodes(l.Get("num_nodes"), len(nodeRows), g.Edges); err != nil {
		return err
	}
	if len(g.Edges) > 0 && len(nodeRows) == 0 && l.Get("num_nodes").IsNull() && !r.countsFromZero {
		return errors.New("no edge in the file has node 0: number the nodes from 0, or give num_nodes")
	}
	if g.NodeFeatures, err = r.nodes.columns(nodeRows, g.Nodes); err != nil {
		return err
	}
	if g.EdgeFeatures, err = r.edges.columns(r.edges.rows(l), len(g.Edges)); err != nil {
		return err
	}
	return g.Validate()
}

// hasNodeZero reports whether an edge on the line ends at node 0.
func hasNodeZero(l line) bool {
	edges, _ := readEdges(l.Get("edge_index"))
	return slices.ContainsFunc(edges, func(e graph.Edge) bool { return e[0] == 0 || e[1] == 0 })
}

func readEdges(index jsonvalue.Value) ([]graph.Edge, error) {
	lists := index.Elements()
	if len(lists) == 0 {
		return nil, nil
	}
	if len(lists) != 2 || !lists[0].IsList() || !lists[1].IsList() {
		return nil, errors.New("edge_index must be two lists, [[sources], [targets]]: transpose a list of pairs")
	}
	sources, targets := lists[0].Elements(), lists[1].Elements()
	if len(sources) != len(targets) {
		return nil, fmt.Errorf("edge_index has %d sources and %d targets", len(sources), len(targets))
	}
	edges := make([]graph.Edge, len(sources))
	for i := range edges {
		for side, end := range [2]jsonvalue.Value{sources[i], targets[i]} {
			node, err := wholeNumber("edge_index", end, graph.MaxNodes-1)
			if err != nil {
				return nil, err
			}
			edges[i][side] = int32(node)
		}
	}
	return edges, nil
}

// countNodes prefers what the line states to what its features or edges imply.
func countNodes(stated jsonvalue.Value, featureRows int, edges []graph.Edge) (int, error) {
	if leaves := stated.Leaves(); len(leaves) == 1 {
		stated = leaves[0]
	}
	if !stated.IsNull() {
		return wholeNumber("num_nodes", stated, graph.MaxNodes)
	}
	if featureRows > 0 {
		return featureRows, nil
	}
	nodes := 0
	for _, e := range edges {
		nodes = max(nodes, int(e[0])+1, int(e[1])+1)
	}
	return nodes, nil
}

// wholeNumber takes 3.0 too, which is how an array of floats is written.
func wholeNumber(field string, v jsonvalue.Value, limit int) (int, error) {
	x, err := strconv.ParseFloat(string(v.Raw), 64)
	if err != nil || x != math.Trunc(x) || x < 0 || x > float64(limit) {
		return 0, fmt.Errorf("%s has %s where a whole number from 0 to the limit of %d belongs", field, column.Quote(string(v.Raw)), limit)
	}
	return int(x), nil
}
