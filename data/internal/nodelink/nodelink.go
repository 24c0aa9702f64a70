package nodelink

import (
	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/jsonvalue"
	"github.com/cgt-go/cgt/data/internal/property"
)

// Extension is that of the files in a folder.
const Extension = ".json"

// Open opens a file of one or more graphs, or a folder of such files.
func Open(path string, o data.Options) (*input.Source, error) {
	r := &reader{options: o, lists: map[string]list{}}
	return r.Stream("node-link JSON", path, Extension, o, r.readFile)
}

type reader struct {
	property.Dataset
	options data.Options
	// lists holds the first value of each attribute, by owner and name.
	lists map[string]list
}

func (r *reader) readFile(path string, done func(*property.Graph) error) error {
	read := func(v jsonvalue.Value, fault error) error {
		g := &property.Graph{}
		g.Fail(fault)
		if err := r.readGraph(g, v); err != nil {
			return err
		}
		return done(g)
	}
	if input.Ext(path) != Extension {
		return jsonvalue.EachLine(path, read)
	}
	return jsonvalue.Each(path, func(v jsonvalue.Value) error { return read(v, nil) })
}
