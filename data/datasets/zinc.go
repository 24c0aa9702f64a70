package datasets

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/table"
)

// locateZINC finds the 12,000-graph subset of Dwivedi et al. (2020). It is
// published as Python pickles only, so there is nothing that we could download.
func locateZINC() (place, error) {
	const graphs, splits = "tu/ZINC12k.zip", "zinc/zinc12k.csv"
	at := place{name: "ZINC", path: inDataFolder(graphs), splitTable: inDataFolder(splits)}
	if at.path == "" || at.splitTable == "" {
		return place{}, fmt.Errorf("ZINC has no download in a format that cgt reads: set $%s to a folder that holds %s and %s (see docs/datasets.md)", dataVariable, graphs, splits)
	}
	return at, nil
}

// addSplits gives each graph of src the split in the same row of a table.
func addSplits(src *input.Source, path string) error {
	t, err := table.OpenWith(path, ',')
	if err != nil {
		return err
	}
	at := slices.Index(t.Head[0].Cells, "split")
	if at < 0 {
		return t.Head[0].Errorf(`no column "split"`)
	}
	var splits []graph.Split
	parts := map[string]graph.Split{"train": graph.Train, "val": graph.Validation, "test": graph.Test}
	err = cmp.Or(t.SetHeader(t.Head[0]), t.Each(func(row table.Row) error {
		if parts[row.Cell(at)] == "" {
			return row.Errorf("the split %q is not train, val or test", row.Cell(at))
		}
		splits = append(splits, parts[row.Cell(at)])
		return row.Err
	}))
	each, count := src.Each, 0
	src.Each = func(visit func(data.Record) error) error {
		err := each(func(record data.Record) error {
			if count < len(splits) {
				record.Graph.Split = splits[count]
			}
			count++
			return visit(record)
		})
		if err == nil && count != len(splits) {
			err = fmt.Errorf("%s: %d rows for %d graphs", path, len(splits), count)
		}
		return err
	}
	return err
}
