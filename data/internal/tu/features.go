package tu

import (
	"fmt"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
)

// The feature files, by what follows NAME_node or NAME_edge.
const (
	attributesFile = "_attributes.txt"
	labelsFile     = "_labels.txt"
)

func (r *reader) readFeatures() (err error) {
	if r.features.NodeFeatures, err = r.readColumns("node", len(r.nodes), indicatorFile, func(row int) int32 { return r.nodes[row].graph }); err != nil {
		return err
	}
	if r.features.EdgeFeatures, err = r.readColumns("edge", r.edgeCount, edgesFile, func(row int) int32 { return r.edgeGraphs[row] }); err != nil {
		return err
	}
	return column.CheckSettings(r.folder.Path(""), r.options, input.Recast(&r.features, r.options), nil)
}

// readColumns returns the attributes and then the labels of all nodes or of all
// edges, of which the file listedIn has count.
func (r *reader) readColumns(owner string, count int, listedIn string, graphOf func(row int) int32) ([]graph.Column, error) {
	var all []graph.Column
	for _, kind := range []string{attributesFile, labelsFile} {
		name := r.stem + "_" + owner + kind
		if !r.folder.Has(name) {
			continue
		}
		var columns []graph.Column
		rows, lastLine := 0, 0
		err := r.folder.Each(r.ctx, name, func(row *input.Rows) {
			columns, lastLine = row.AppendNumbers(columns), row.Line
			if rows++; rows > count {
				row.Fail("more rows than the %d %ss of %s", count, owner, r.file(listedIn))
			} else {
				r.blame(row, graphOf(rows-1))
			}
		})
		if err != nil {
			return nil, err
		}
		if rows < count {
			return nil, fmt.Errorf("%s:%d: the file ends after %d rows, but %s has %d %ss", r.folder.Path(name), lastLine+1, rows, r.file(listedIn), count, owner)
		}
		for _, c := range columns {
			if kind == labelsFile {
				c = input.AsCategories(c)
			}
			all = append(all, c)
		}
	}
	return all, nil
}
