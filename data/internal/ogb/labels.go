package ogb

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
)

// readTargets keeps the targets that the options name, or else all of them.
func (r *reader) readTargets() (err error) {
	r.targets = make([][]string, len(r.nodeCounts))
	var available []string
	if r.has(labelsFile) || !r.options.Unlabelled {
		if r.targets, err = r.readLabels(); err != nil {
			return err
		}
		if available, err = r.nameTargets(input.LabelColumns(r.targets)); err != nil {
			return err
		}
	}
	r.targetNames, _, err = input.PickTargets(r.folder.Path(""), r.options, available, available, r.targets)
	return err
}

// readLabels returns a row per graph. Only the number of graphs tells whether a
// blank line is a graph whose labels are all missing, or just a blank line.
func (r *reader) readLabels() ([][]string, error) {
	rows, err := r.folder.Rows(r.ctx, r.root+labelsFile)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	rows.KeepBlank = true
	var filled, byLine [][]string
	overrun := false
	for rows.Next() {
		var labels []string
		if !rows.Blank() {
			labels = rows.Labels()
			filled = append(filled, labels)
		}
		if len(byLine) < len(r.nodeCounts) {
			byLine = append(byLine, labels)
		} else if labels != nil {
			overrun = true
		}
	}
	if err := rows.Err(); err != nil {
		return nil, err
	}
	if len(byLine) == len(r.nodeCounts) && !overrun {
		return byLine, nil
	}
	return filled, r.checkGraphCount(labelsFile, len(filled))
}

// nameTargets reads the header of the mapping: the targets, then smiles and mol_id.
// It may name more than count, where the last targets have no label at all.
func (r *reader) nameTargets(count int) ([]string, error) {
	if !r.has(mappingFile) {
		return input.Numbered("target", count), nil
	}
	text, where, err := r.folder.Open(r.root + mappingFile)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	header, err := csv.NewReader(io.LimitReader(text, input.MaxRowBytes)).Read()
	if err != nil {
		return nil, fmt.Errorf("%s:1: no header: %w", where, err)
	}
	for i, name := range header {
		header[i] = strings.TrimSpace(name)
	}
	named := column.Find(header, "smiles")
	if named < count {
		return nil, fmt.Errorf("%s:1: the header must name the %d targets of %s and then smiles, with commas between", where, count, labelsFile)
	}
	return header[:named], nil
}

const usualSplit = "scaffold"

func splitFile(scheme, part string) string { return "split/" + scheme + "/" + part + ".csv" }

// readSplits reads the folder under split/ that the options name, or else the
// scaffold split, or else the only one.
func (r *reader) readSplits() error {
	r.splits = make([]graph.Split, len(r.nodeCounts))
	var schemes []string
	for _, stem := range r.folder.Stems("/train.csv") {
		if scheme, ok := strings.CutPrefix(strings.ToLower(stem), strings.ToLower(r.root)+"split/"); ok {
			schemes = append(schemes, scheme)
		}
	}
	scheme := strings.ToLower(r.options.Split)
	switch {
	case slices.Contains(schemes, scheme):
	case scheme != "" && !r.options.Unlabelled:
		return fmt.Errorf("%s: no split %q: the data has %q", r.path("split"), r.options.Split, schemes)
	case slices.Contains(schemes, usualSplit) || r.has(splitFile(usualSplit, "test")):
		scheme = usualSplit
	case len(schemes) == 1:
		scheme = schemes[0]
	case len(schemes) == 0 || r.options.Unlabelled:
		return nil
	default:
		return fmt.Errorf("%s: several splits: name one of %q in the `split_column` setting", r.path("split"), schemes)
	}

	parts := []graph.Split{graph.Train, graph.Validation, graph.Test}
	for i, name := range []string{"train", "valid", "test"} {
		var number [1]int
		err := r.folder.Each(r.ctx, r.root+splitFile(scheme, name), func(row *input.Rows) {
			switch row.Ints(number[:]); {
			case number[0] < 0 || number[0] >= len(r.splits):
				row.Fail("graph %d does not exist among %d graphs numbered from 0", number[0], len(r.splits))
			case r.splits[number[0]] != "":
				row.Fail("graph %d is already in the %s part", number[0], r.splits[number[0]])
			default:
				r.splits[number[0]] = parts[i]
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
