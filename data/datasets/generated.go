package datasets

import (
	"fmt"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/source"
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
func openGenerated(name string, o source.Options) (*source.Source, error) {
	d := generate(name)
	if err := input.RefuseRoles(o, d.Format); err != nil {
		return nil, fmt.Errorf("%s: %w", d.Name, err)
	}
	targets, positions, err := input.PickTargets(o, d.Targets, d.Targets)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.Name, err)
	}
	for _, g := range d.Graphs {
		g.Targets = input.Select(g.Targets, positions)
		if err := input.Recast(g, o); err != nil {
			return nil, fmt.Errorf("%s: %w", d.Name, err)
		}
	}
	records := func(yield func(source.Record, error) bool) {
		for _, g := range d.Graphs {
			if !yield(source.Record{Graph: g}, nil) {
				return
			}
		}
	}
	return &source.Source{Format: d.Format, Targets: targets, Discrete: true, Records: records, Close: func() error { return nil }}, nil
}
