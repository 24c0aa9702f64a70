package property

import (
	"cmp"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
)

// Dataset collects the attributes of graphs. Its zero value is empty and ready to use. An error
// from one of its methods ends the reading; a fault that concerns one graph
// is kept with that graph.
type Dataset struct {
	// Directed is set where any edge has a direction.
	Directed bool

	graphSheet, nodeSheet, edgeSheet sheet
}

// Graph is a graph that is being read.
type Graph struct {
	// ID gives way to an attribute that names the graph.
	ID string

	err error
	// row is the graph's row in the graph sheet, once it is described.
	described          bool
	row                int
	nodeIDs            []string
	ends               [][2]string
	nodeRows, edgeRows []int
}

// Fail marks g as unreadable. The first reason is kept.
func (g *Graph) Fail(err error) { g.err = cmp.Or(g.err, err) }

// Describe gives g its own attributes, among which are its targets.
func (d *Dataset) Describe(g *Graph, at column.Place, values []Value) (err error) {
	g.described = true
	g.row, err = d.graphSheet.add(at, values)
	return err
}

// AddNode adds a node to g.
func (d *Dataset) AddNode(g *Graph, at column.Place, id string, values []Value) error {
	if len(g.nodeIDs) == graph.MaxNodes {
		return at.Errorf("a graph has more than the limit of %d nodes", graph.MaxNodes)
	}
	row, err := d.nodeSheet.add(at, values)
	g.nodeIDs, g.nodeRows = append(g.nodeIDs, id), append(g.nodeRows, row)
	return err
}

// AddEdge adds an edge to g. Its ends may be added later.
func (d *Dataset) AddEdge(g *Graph, at column.Place, from, to string, values []Value) error {
	if len(g.ends) == graph.MaxEdges {
		return at.Errorf("a graph has more than the limit of %d edges", graph.MaxEdges)
	}
	row, err := d.edgeSheet.add(at, values)
	g.ends, g.edgeRows = append(g.ends, [2]string{from, to}), append(g.edgeRows, row)
	return err
}

// Declare makes known, from a header, an attribute that no row may turn out to have.
func (d *Dataset) Declare(owner Owner, name string) {
	map[Owner]*sheet{Graphs: &d.graphSheet, Nodes: &d.nodeSheet, Edges: &d.edgeSheet}[owner].attribute(column.Name{Text: name})
}

// Owner is what an attribute belongs to.
type Owner string

// The owners of attributes.
const (
	Graphs Owner = "graph"
	Nodes  Owner = "node"
	Edges  Owner = "edge"
)

// connect numbers g's nodes, and returns its edges by those numbers.
func (d *Dataset) connect(g *Graph) ([]graph.Edge, error) {
	numbers := make(map[string]int32, len(g.nodeIDs))
	for i, id := range g.nodeIDs {
		at := d.nodeSheet.places[g.nodeRows[i]]
		if id == "" {
			return nil, at.Errorf("a node has no id")
		}
		if first, ok := numbers[id]; ok {
			return nil, at.Errorf("node %s is already on line %d", column.Quote(id), d.nodeSheet.places[g.nodeRows[first]].Line)
		}
		numbers[id] = int32(i)
	}
	edges := make([]graph.Edge, len(g.ends))
	for i, ends := range g.ends {
		for side, id := range ends {
			number, ok := numbers[id]
			if !ok {
				return nil, d.edgeSheet.places[g.edgeRows[i]].Errorf("the edge from %s to %s needs node %s, which its graph does not have",
					column.Quote(ends[0]), column.Quote(ends[1]), column.Quote(id))
			}
			edges[i][side] = number
		}
	}
	return edges, nil
}
