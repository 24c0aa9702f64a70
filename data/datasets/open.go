package datasets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/internal/words"
)

// Source is an open dataset, read one graph at a time.
type Source struct {
	data.Info

	ctx     context.Context
	place   place
	reader  *input.Source
	folder  *input.Folder // nil for a single file
	started bool
	dropped graph.Dropped
}

// Open opens the file or folder at a path or, where there is none, the dataset
// of that name: "MUTAG" or any other TU dataset, "ZINC", "ogbg-molhiv",
// "ogbg-molbace" or "ogbg-molesol". A name is looked up in $CGT_DATA, and else
// downloaded once into the user's cache folder. "communities" and the empty
// name are the dataset of [data.Generate] with seed 0.
//
// Reading stops with an error once ctx is done. The caller closes the Source.
func Open(ctx context.Context, pathOrName string, o data.Options) (*Source, error) {
	at, err := locate(ctx, pathOrName)
	if err != nil {
		return nil, err
	}
	s := &Source{ctx: ctx, place: at}
	if s.reader, err = s.openReader(o); err == nil && at.splitTable != "" {
		err = addSplits(s.reader, at.splitTable)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	absolute, _ := filepath.Abs(at.path)
	s.Info = s.reader.Info
	s.Name = cmp.Or(at.name, s.Name, filepath.Base(absolute))
	return s, nil
}

var errStopped = errors.New("no more graphs are wanted")

// Records yields every graph in input order, valid and with simple edges (see
// [graph.Graph.Simple]). A non-nil error is the last thing yielded: the rest of
// the input cannot be read. A Source can be read once.
func (s *Source) Records() iter.Seq2[data.Record, error] {
	return func(yield func(data.Record, error) bool) {
		if s.started {
			yield(data.Record{}, fmt.Errorf("%s has been read already: open it again", s.Name))
			return
		}
		s.started = true
		position := 0
		err := s.reader.Each(func(raw data.Record) error {
			if s.ctx.Err() != nil {
				return s.ctx.Err()
			}
			if !yield(s.clean(raw, position), nil) {
				return errStopped
			}
			position++
			return nil
		})
		if err != nil && err != errStopped {
			yield(data.Record{}, err)
		}
	}
}

func (s *Source) clean(raw data.Record, position int) data.Record {
	g := raw.Graph
	if g.ID == "" {
		g.ID = strconv.Itoa(position)
	}
	if raw.Err != nil {
		return data.Record{Graph: &graph.Graph{ID: g.ID}, Err: raw.Err}
	}
	err := g.Validate()
	if err == nil && g.Nodes == 0 {
		err = graph.ErrNoNodes
	}
	if err != nil {
		return data.Record{Graph: &graph.Graph{ID: g.ID}, Err: fmt.Errorf("%s: graph %q: %w", s.place.path, g.ID, err)}
	}
	simple, dropped := g.Simple()
	if simple == g {
		g.Edges = slices.Clone(g.Edges) // The reader may use its own again.
	}
	s.dropped.SelfLoops += dropped.SelfLoops
	s.dropped.Repeats += dropped.Repeats
	s.dropped.Merged += dropped.Merged
	if s.reader.Directed {
		s.dropped.OneWay += dropped.OneWay
	}
	return data.Record{Graph: simple}
}

// Warnings says what was lost from the graphs read so far.
func (s *Source) Warnings() []string {
	var losses []string
	add := func(count int, verb, noun string) {
		if count > 0 {
			losses = append(losses, verb+" "+words.Counted(count, noun))
		}
	}
	add(s.dropped.OneWay, "dropped the direction of", "edge")
	add(s.dropped.Repeats, "dropped", "repeated edge")
	add(s.dropped.SelfLoops, "dropped", "self loop")
	add(s.dropped.Merged, "merged the differing features of", "edge")
	if losses == nil {
		return nil
	}
	return []string{"graphs are read as undirected and simple: " + strings.Join(losses, "; ")}
}

// Close releases the files.
func (s *Source) Close() error { return s.folder.Close() }
