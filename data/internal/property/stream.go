package property

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/internal/input"
)

// Stream is [Dataset.Source] for a file that lists one whole graph after another,
// or for a folder's files with an extension. read adds a file's graphs to d and calls
// done after each, so that only one is in memory at a time. In a folder, a graph with no
// id is named after its file, and what cannot be read of a file is one unreadable graph.
func (d *Dataset) Stream(format, path, extension string, o data.Options, read func(path string, done func(*Graph) error) error) (*input.Source, error) {
	paths := []string{path}
	info, err := os.Stat(path)
	inFolder := err == nil && info.IsDir()
	if inFolder {
		paths = input.Files(path, extension)
	}
	counts := map[string]int{} // of the graphs in each file, known after the first pass
	return d.Source(format, path, o, func(visit func(*Graph) error) error {
		for _, path := range paths {
			var seen int
			var stop error
			done := func(g *Graph) error {
				if inFolder && counts[path] > 1 {
					g.ID = cmp.Or(g.ID, fmt.Sprintf("%s:%d", input.Stem(path), seen))
				} else if inFolder {
					g.ID = cmp.Or(g.ID, input.Stem(path))
				}
				seen, stop = seen+1, visit(g)
				for _, s := range []*sheet{&d.graphSheet, &d.nodeSheet, &d.edgeSheet} {
					s.forgetRows()
				}
				return stop
			}
			err := read(path, done)
			if err == nil && seen == 0 {
				err = errNoGraphs(path)
			}
			if err != nil && inFolder && stop == nil && !errors.Is(err, errTooWide) {
				err = done(&Graph{err: err})
			}
			if err != nil {
				return err
			}
			counts[path] = seen
		}
		return nil
	})
}
