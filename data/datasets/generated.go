package datasets

import (
	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
)

const generatedName = "communities"

func isGenerated(name string) bool {
	_, lookup := data.Lookups()[name]
	return lookup || name == generatedName
}

func generate(name string) *data.Dataset {
	if lookup, ok := data.Lookups()[name]; ok {
		return lookup.Generate(name, 0)
	}
	return data.Generate(0)
}

// openGenerated serves a generated dataset as a reader serves a file.
func openGenerated(name string, o data.Options) (*input.Source, error) {
	d := generate(name)
	if err := input.RefuseRoles(d.Name, o, d.Format); err != nil {
		return nil, err
	}
	var labels [][]string
	for _, g := range d.Graphs {
		labels = append(labels, g.Targets)
		if err := column.CheckSettings(d.Name, o, input.Recast(g, o), nil); err != nil {
			return nil, err
		}
	}
	var err error
	d.Targets, _, err = input.PickTargets(d.Name, o, d.Targets, d.Targets, labels)
	return &input.Source{Info: d.Info, Each: func(visit func(data.Record) error) error {
		for i, g := range d.Graphs {
			g.Targets = labels[i]
			if err := visit(data.Record{Graph: g}); err != nil {
				return err
			}
		}
		return nil
	}}, err
}
