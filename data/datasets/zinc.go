package datasets

import (
	"encoding/csv"
	"fmt"
	"slices"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/source"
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
func addSplits(src *source.Source, table string) error {
	splits, err := readSplits(table)
	if err != nil {
		return err
	}
	records := src.Records
	src.Records = func(yield func(source.Record, error) bool) {
		count := 0
		for record, err := range records {
			if err == nil && count < len(splits) {
				record.Graph.Split = splits[count]
			}
			if count++; !yield(record, err) || err != nil {
				return
			}
		}
		if count != len(splits) {
			yield(source.Record{}, fmt.Errorf("%s: %d rows for %d graphs", table, len(splits), count))
		}
	}
	return nil
}

func readSplits(path string) ([]graph.Split, error) {
	text, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	rows, err := csv.NewReader(text).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(rows) == 0 || !slices.Contains(rows[0], "split") {
		return nil, fmt.Errorf(`%s:1: no column "split"`, path)
	}
	column := slices.Index(rows[0], "split")
	parts := map[string]graph.Split{"train": graph.Train, "val": graph.Validation, "test": graph.Test}
	splits := make([]graph.Split, len(rows)-1)
	for i, row := range rows[1:] {
		if splits[i] = parts[row[column]]; splits[i] == "" {
			return nil, fmt.Errorf("%s:%d: the split %q is not train, val or test", path, i+2, row[column])
		}
	}
	return splits, nil
}
