package tu

import (
	"fmt"
	"slices"

	"github.com/cgt-go/cgt/data/internal/input"
)

// readTargets reads the graphs' labels (classes, named "label") and attributes
// (quantities, named "target"), and describes those that are picked. With
// no choice made, labels come before attributes.
func (r *reader) readTargets() error {
	labels, labelNames, err := r.readGraphFile(graphLabelsFile, "label")
	if err != nil {
		return err
	}
	attributes, attributeNames, err := r.readGraphFile(graphAttributesFile, "target")
	if err != nil {
		return err
	}
	usual := labelNames
	switch {
	case labels != nil && attributes != nil && len(labels) != len(attributes):
		return fmt.Errorf("%s: %d graphs, but %s has %d", r.folder.Path(r.stem+graphAttributesFile), len(attributes), r.file(graphLabelsFile), len(labels))
	case labels != nil:
		r.labelFile, r.targets = r.file(graphLabelsFile), labels
		for i, row := range attributes {
			r.targets[i] = append(r.targets[i], row...)
		}
	case attributes != nil:
		r.labelFile, r.targets, usual = r.file(graphAttributesFile), attributes, attributeNames
	case !r.options.Unlabelled:
		return fmt.Errorf("%s: missing or empty, as is %s: training needs one of them", r.folder.Path(r.stem+graphLabelsFile), r.file(graphAttributesFile))
	}

	names, positions, err := input.PickTargets(r.folder.Path(""), r.options, slices.Concat(labelNames, attributeNames), usual, r.targets)
	if err != nil {
		return err
	}
	r.info.Targets = names
	if len(positions) > 0 && slices.Min(positions) >= 0 {
		r.info.Discrete = slices.Max(positions) < len(labelNames)
		r.info.Continuous = slices.Min(positions) >= len(labelNames)
	}
	return nil
}

// readGraphFile returns an optional file's row for each graph, and names its columns.
func (r *reader) readGraphFile(suffix, name string) (rows [][]string, names []string, err error) {
	if !r.folder.Has(r.stem + suffix) {
		return nil, nil, nil
	}
	err = r.folder.Each(r.ctx, r.stem+suffix, func(row *input.Rows) { rows = append(rows, row.Labels()) })
	if err != nil || rows == nil {
		return nil, nil, err
	}
	names = input.Numbered(name, input.LabelColumns(rows))
	for i, row := range rows {
		rows[i] = row[:len(names)]
	}
	return rows, names, nil
}
