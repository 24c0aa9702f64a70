package csvfolder

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/property"
	"github.com/cgt-go/cgt/data/internal/table"
)

// Open reads the folder. Its graphs come in the order of graphs.csv, followed
// by those that only the other tables mention.
func Open(dir string, o data.Options) (*input.Source, error) {
	r := &reader{dir: dir, options: o, graphs: map[string]*property.Graph{}, graphNames: graphNames}
	if o.ID != "" && column.Find(nodeNames, o.ID) < 0 {
		r.graphNames = slices.Concat(graphNames, []string{o.ID})
	}
	r.Directed = true
	for _, read := range []func() error{r.readGraphs, r.readNodes, r.readEdges} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	return r.Source("CSV folder", cmp.Or(r.graphsPath, dir), r.options, r.each)
}

func (r *reader) each(visit func(*property.Graph) error) error {
	for _, g := range r.inOrder {
		if err := visit(g); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addGraph(id string) *property.Graph {
	g := &property.Graph{ID: id}
	r.graphs[id], r.inOrder = g, append(r.inOrder, g)
	return g
}

type reader struct {
	property.Dataset
	dir, graphsPath string
	options         data.Options
	// graphNames are the names that the column of graph ids may have.
	graphNames []string
	graphs     map[string]*property.Graph
	inOrder    []*property.Graph
	// nodes holds each node's id and graph, for edges that do not name theirs.
	nodes []node
}

type node struct {
	id    string
	graph *property.Graph
}

func (r *reader) readGraphs() error {
	if len(filesNamed(r.dir, "graphs")) == 0 {
		if r.options.Unlabelled {
			return nil
		}
		return fmt.Errorf("%s: there is no graphs.csv, which holds the labels to learn", r.dir)
	}
	t, key, err := openTable(r.dir, "graphs", slices.Concat(r.graphNames, []string{"id", r.options.ID}))
	if err != nil {
		return err
	}
	r.graphsPath = t.Path
	if column.Find(t.Columns, r.options.ID) < 0 && !column.Demands(r.options, r.options.ID) {
		r.options.ID = t.Columns[key[0]]
	}
	// The key stays an attribute only where it is also the id shown in results.
	hidden := key
	if column.Find(t.Columns, r.options.ID) == key[0] {
		hidden = nil
	}
	return r.eachRow(t, property.Graphs, hidden, func(row table.Row, values []property.Value) error {
		id := row.Cells[key[0]]
		if g := r.graphs[id]; g != nil {
			g.Fail(row.Errorf("graph %s has a second row: keep one", column.Quote(id)))
			return nil
		}
		g := r.addGraph(id)
		if id == "" {
			g.Fail(row.Errorf("the graph's id is empty"))
		}
		return r.Describe(g, row.Place, values)
	})
}

// graph returns the graph that a row of nodes or edges names.
func (r *reader) graph(row table.Row, position int) (*property.Graph, error) {
	id := row.Cells[position]
	if id == "" {
		return nil, row.Errorf("the graph's id is empty: say which graph the row belongs to")
	}
	if r.graphs[id] == nil {
		if g := r.addGraph(id); !r.options.Unlabelled {
			g.Fail(row.Errorf("graph %s is not in %s: add it, or correct the id", column.Quote(id), r.graphsPath))
		}
	}
	return r.graphs[id], nil
}

func (r *reader) readNodes() error {
	t, keys, err := openTable(r.dir, "nodes", r.graphNames, nodeNames)
	if err != nil {
		return err
	}
	return r.eachRow(t, property.Nodes, keys, func(row table.Row, values []property.Value) error {
		g, err := r.graph(row, keys[0])
		if err != nil {
			return err
		}
		r.nodes = append(r.nodes, node{row.Cells[keys[1]], g})
		return r.AddNode(g, row.Place, row.Cells[keys[1]], values)
	})
}

func (r *reader) readEdges() error {
	t, ends, err := openTable(r.dir, "edges", sourceNames, targetNames)
	if err != nil {
		return err
	}
	key := column.Find(t.Columns, r.graphNames...)
	graphOf := func(row table.Row) (*property.Graph, error) { return r.graph(row, key) }
	if key < 0 {
		if graphOf, err = r.graphByNodes(t.Path, ends); err != nil {
			return err
		}
	}
	return r.eachRow(t, property.Edges, append(ends, key), func(row table.Row, values []property.Value) error {
		g, err := graphOf(row)
		if err != nil {
			return err
		}
		return r.AddEdge(g, row.Place, row.Cells[ends[0]], row.Cells[ends[1]], values)
	})
}

// graphByNodes returns a function that finds an edge's graph from its ends.
func (r *reader) graphByNodes(path string, ends []int) (func(table.Row) (*property.Graph, error), error) {
	owners := make(map[string]*property.Graph, len(r.nodes))
	for _, n := range r.nodes {
		if other := owners[n.id]; other != nil && other != n.graph && n.id != "" {
			return nil, fmt.Errorf("%s: add a graph_id column, because node %s is in both graph %s and graph %s",
				path, column.Quote(n.id), column.Quote(other.ID), column.Quote(n.graph.ID))
		}
		owners[n.id] = n.graph
	}
	return func(row table.Row) (*property.Graph, error) {
		from, to := row.Cells[ends[0]], row.Cells[ends[1]]
		a, b := owners[from], owners[to]
		if a == nil && b == nil {
			return nil, row.Errorf("neither %s nor %s is a node of any graph: add them, or remove the edge", column.Quote(from), column.Quote(to))
		}
		if a != nil && b != nil && a != b {
			err := row.Errorf("the edge from %s to %s joins graph %s to graph %s", column.Quote(from), column.Quote(to), column.Quote(a.ID), column.Quote(b.ID))
			a.Fail(err)
			b.Fail(err)
		}
		return cmp.Or(a, b), nil
	}, nil
}
