package ogb

import (
	"cmp"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/chem"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
)

// table is a file that lists the nodes or the edges of one graph after another.
type table struct {
	// rows is nil for an optional file that is absent.
	rows *input.Rows
	// countedIn names the file that says how many rows each graph has.
	countedIn string
	// fault, if not nil, takes the first fault in a graph's rows, which then
	// costs that graph alone.
	fault *error
}

// err returns the error that ends the reading, if there is one.
func (t table) err() error {
	if t.rows == nil {
		return nil
	}
	if t.fault != nil {
		*t.fault = cmp.Or(*t.fault, t.rows.Forgive())
	}
	return t.rows.Err()
}

// each calls visit at each of the next count rows.
func (t table) each(count int, visit func(*input.Rows)) {
	for i := 0; i < count && t.rows != nil && t.err() == nil; i++ {
		if t.rows.Next() {
			visit(t.rows)
		} else {
			t.rows.Fail("the file ends before the rows that %s counts", t.countedIn)
		}
	}
}

// finish fails where rows are left.
func (t table) finish() error {
	if t.rows != nil && t.rows.Next() {
		return t.rows.Errorf("more rows than %s counts", t.countedIn)
	}
	return t.err()
}

func (t table) numbers(count, width int) []graph.Column {
	if t.rows == nil {
		return nil
	}
	columns := make([]graph.Column, width)
	t.each(count, func(row *input.Rows) { row.AppendNumbers(columns) })
	return columns
}

func (t table) codes(count, width int) (codes [][]int) {
	t.each(count, func(row *input.Rows) {
		codes = append(codes, make([]int, width))
		row.Ints(codes[len(codes)-1])
	})
	return codes
}

// stream is the open tables of a dataset.
type stream struct{ edges, nodeFeatures, edgeFeatures table }

func (r *reader) each(visit func(data.Record) error) error {
	s := stream{table{countedIn: edgeCountsFile}, table{countedIn: nodeCountsFile}, table{countedIn: edgeCountsFile}}
	tables := []*table{&s.edges, &s.nodeFeatures, &s.edgeFeatures}
	var fault error
	for i, name := range []string{edgesFile, nodeFeaturesFile, edgeFeaturesFile} {
		if name != edgesFile && !r.has(name) {
			continue
		}
		rows, err := r.folder.Rows(r.ctx, r.root+name)
		if err != nil {
			return err
		}
		defer rows.Close()
		if tables[i].rows = rows; r.options.Unlabelled {
			tables[i].fault = &fault
		}
	}
	for i := range r.nodeCounts {
		fault = nil
		g := r.readGraph(s, i)
		if err := cmp.Or(s.edges.err(), s.nodeFeatures.err(), s.edgeFeatures.err()); err != nil {
			return err
		}
		if err := column.CheckSettings(r.folder.Path(""), r.options, input.Recast(g, r.options), nil); err != nil {
			return err
		}
		if err := visit(data.Record{Graph: g, Err: fault}); err != nil {
			return err
		}
	}
	return cmp.Or(s.edges.finish(), s.nodeFeatures.finish(), s.edgeFeatures.finish())
}

func (r *reader) readGraph(s stream, i int) *graph.Graph {
	g := &graph.Graph{Nodes: r.nodeCounts[i], Targets: r.targets[i], Split: r.splits[i]}
	var ends [2]int
	s.edges.each(r.edgeCounts[i], func(row *input.Rows) {
		row.Ints(ends[:])
		for _, end := range ends {
			if end < 0 || end >= g.Nodes {
				row.Fail("node %d does not exist: graph %d has %d nodes, numbered from 0", end, i, g.Nodes)
			}
		}
		g.Edges = append(g.Edges, graph.Edge{int32(ends[0]), int32(ends[1])})
	})
	if r.molecules {
		s.readMolecule(g)
	} else {
		g.NodeFeatures, g.EdgeFeatures = s.nodeFeatures.numbers(g.Nodes, r.nodeWidth), s.edgeFeatures.numbers(len(g.Edges), r.edgeWidth)
	}
	return g
}

func (s stream) readMolecule(g *graph.Graph) {
	const unknownCode = "in the molecule that ends here, %w"
	var err error
	if g.NodeFeatures, err = chem.AtomsFromOGB(s.nodeFeatures.codes(g.Nodes, atomCodes)); err != nil {
		s.nodeFeatures.rows.Fail(unknownCode, err)
	}
	if g.EdgeFeatures, err = chem.BondsFromOGB(s.edgeFeatures.codes(len(g.Edges), bondCodes)); err != nil {
		s.edgeFeatures.rows.Fail(unknownCode, err)
	}
}
