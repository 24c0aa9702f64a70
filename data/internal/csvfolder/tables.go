package csvfolder

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/property"
	"github.com/cgt-go/cgt/data/internal/table"
)

// The usual names of the columns that join the tables, best first.
var (
	graphNames  = []string{"graph_id", "graph", "gid"}
	nodeNames   = []string{"node_id", "node", "vertex_id", "vertex", "id"}
	sourceNames = []string{"source", "source_id", "source_node", "src", "src_id", "from", "from_id", "from_node"}
	targetNames = []string{"target", "target_id", "target_node", "dst", "dst_id", "to", "to_id", "to_node", "destination", "dest"}
)

// rowKeyNames number a table's own rows, so they are no features.
var rowKeyNames = []string{"id", "edge_id", "Unnamed: 0", "Unnamed: 0.1"}

// Holds reports whether dir has a table of nodes or of edges.
func Holds(dir string) bool {
	return len(filesNamed(dir, "nodes")) > 0 || len(filesNamed(dir, "edges")) > 0
}

// IsPart reports whether path is one of the tables of such a folder. Read
// alone, a column of elements would pass for SMILES.
func IsPart(path string) bool {
	dir := filepath.Dir(path)
	nodes, edges := filesNamed(dir, "nodes"), filesNamed(dir, "edges")
	return len(nodes) > 0 && len(edges) > 0 && slices.Contains(slices.Concat(nodes, edges, filesNamed(dir, "graphs")), filepath.Clean(path))
}

func filesNamed(dir, stem string) []string {
	return slices.DeleteFunc(input.Files(dir, ".csv", ".tsv"), func(path string) bool { return !strings.EqualFold(input.Stem(path), stem) })
}

// openTable opens a table whose header has one name out of each of required,
// and returns the positions of those columns.
func openTable(dir, stem string, required ...[]string) (*table.Table, []int, error) {
	paths := filesNamed(dir, stem)
	switch {
	case len(paths) == 0:
		return nil, nil, fmt.Errorf("%s: there is no %s.csv", dir, stem)
	case len(paths) > 1:
		return nil, nil, fmt.Errorf("%s: keep only one of %s", dir, column.List(paths))
	}
	t, err := table.Open(paths[0])
	if err != nil {
		return nil, nil, err
	}
	positions := make([]int, len(required))
	locate := func(row table.Row) bool {
		for i, names := range required {
			positions[i] = column.Find(row.Cells, names...)
		}
		return !slices.Contains(positions, -1)
	}
	header := t.FirstFull()
	if i := slices.IndexFunc(t.Head, func(row table.Row) bool { return t.IsFull(row) && locate(row) }); i >= 0 {
		header = t.Head[i]
	}
	if locate(header) || header.Err != nil {
		return t, positions, t.SetHeader(header)
	}
	return nil, nil, header.Errorf("one column must be named one of %s; the columns are %s",
		column.List(required[slices.Index(positions, -1)]), column.List(header.Cells))
}

// eachRow calls add with each row and its attributes: the named columns, but
// for those at the positions in keys. A ragged row is an error, because its
// cells cannot be trusted to say which graph it spoils.
func (r *reader) eachRow(t *table.Table, owner property.Owner, keys []int, add func(table.Row, []property.Value) error) error {
	var positions []int
	for i, name := range t.Columns {
		isRowKey := owner != property.Graphs && column.Find([]string{name}, rowKeyNames...) == 0
		if name != "" && !isRowKey && !slices.Contains(keys, i) {
			positions = append(positions, i)
			r.Declare(owner, name)
		}
	}
	values := make([]property.Value, len(positions))
	return t.Each(func(row table.Row) error {
		if row.Err != nil {
			return row.Err
		}
		for k, i := range positions {
			values[k] = property.Value{Name: column.Name{Text: t.Columns[i]}, Text: row.Cells[i]}
		}
		return add(row, values)
	})
}
