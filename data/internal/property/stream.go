package property

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/cgt-go/cgt/data/internal/source"
)

// Format is a format whose files list one whole graph after another.
type Format struct {
	// Name is for people, and Extension picks the files of a folder.
	Name, Extension string
	// Read adds a file's graphs to d, and calls d.Flush after each.
	Read func(d *Dataset, path string) error
}

// Holds reports whether dir has a file of this format.
func (f Format) Holds(dir string) bool {
	paths, _ := Files(dir, f.Extension)
	return len(paths) > 0
}

var errStopped = errors.New("no more graphs are wanted")

// Open reads a file, or a folder of files, once to learn what the attributes
// hold. The Source then reads it again, so only one graph is in memory at a time.
func (f Format) Open(path string, o source.Options) (*source.Source, error) {
	s := stream{Format: f, counts: map[string]int{}, paths: []string{path}}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		s.inFolder = true
		if s.paths, err = Files(path, f.Extension); err != nil {
			return nil, err
		}
	}
	var found census
	err := s.each(func(file string, g *Graph) bool {
		s.counts[file]++
		found.add(g)
		return true
	})
	if err != nil {
		return nil, err
	}
	b, err := s.dataset.builder(path, o, found)
	if err != nil {
		return nil, err
	}
	return b.source(f.Name, func(yield func(source.Record, error) bool) {
		err := s.each(func(_ string, g *Graph) bool { return yield(b.build(g), nil) })
		if err != nil && !errors.Is(err, errStopped) {
			yield(source.Record{}, err)
		}
	}), nil
}

type stream struct {
	Format
	dataset  Dataset
	paths    []string
	inFolder bool
	// counts holds the number of graphs in each file, after the first pass.
	counts map[string]int
}

// each visits the graphs until visit returns false. In a folder, a graph with no
// id is named after its file, and what cannot be read of a file counts as one
// unreadable graph.
func (s *stream) each(visit func(file string, g *Graph) bool) error {
	d := &s.dataset
	for _, path := range s.paths {
		seen := 0
		d.take = func(g *Graph) bool {
			if s.inFolder && s.counts[path] > 1 {
				g.ID = cmp.Or(g.ID, fmt.Sprintf("%s:%d", Stem(path), seen))
			} else if s.inFolder {
				g.ID = cmp.Or(g.ID, Stem(path))
			}
			seen++
			return visit(path, g)
		}
		err := s.Read(d, path)
		if err == nil && seen == 0 {
			err = errNoGraphs(path)
		}
		if err != nil && s.inFolder && !errors.Is(err, errTooWide) && !errors.Is(err, errStopped) {
			d.graphs = nil
			d.AddGraph("").Fail(err)
			err = d.Flush()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Flush hands on the graphs that were added, which must be complete, and
// forgets their rows. Its error ends the reading.
func (d *Dataset) Flush() error {
	for _, g := range d.graphs {
		if !d.take(g) {
			return errStopped
		}
	}
	d.graphs = nil
	for _, s := range d.sheets() {
		s.forgetRows()
	}
	return nil
}
