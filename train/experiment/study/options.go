package study

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt-go/cgt/internal/keyvalue"
	"github.com/cgt-go/cgt/train/experiment/internal/page"
)

// Options say which part of a study is run, and where.
type Options struct {
	// Out receives the tables and figures. By default it is studies/NAME.
	Out string
	// Jobs is the folder of the jobs' files. By default it is jobs within Out.
	Jobs string

	// Only narrows the study to the datasets and models of these names, and
	// Seeds to at most so many seeds. The tables are narrowed too.
	Only  []string
	Seeds int
	// Settings are of the form KEY=VALUE, and override those of the study.
	Settings []string

	Shard Shard
	// Threads is the number of cores to use, or 0 for all.
	Threads int
	// Started, if set, is called once the data is read.
	Started func(Start)
	// Progress, if set, is called after each epoch and each job. Calls do not overlap.
	Progress func(Progress)
}

func (o Options) withFolders(name string) Options {
	o.Out = cmp.Or(o.Out, filepath.Join("studies", name))
	o.Jobs = cmp.Or(o.Jobs, filepath.Join(o.Out, "jobs"))
	return o
}

// Shard is one of Count equal shares of the jobs. Index counts from 1. The zero
// Shard has all jobs.
type Shard struct{ Index, Count int }

// UnmarshalText reads the form I/N.
func (s *Shard) UnmarshalText(text []byte) error {
	index, count, _ := strings.Cut(string(text), "/")
	i, _ := strconv.Atoi(index)
	n, _ := strconv.Atoi(count)
	if i < 1 || i > n {
		return fmt.Errorf("%q is not of the form I/N with I from 1 to N, such as 2/8", text)
	}
	*s = Shard{i, n}
	return nil
}

func (s Shard) check() error {
	if s != (Shard{}) && (s.Index < 1 || s.Index > s.Count) {
		return fmt.Errorf("there is no shard %d among %d", s.Index, s.Count)
	}
	return nil
}

func (s Shard) has(job int) bool { return s.Count == 0 || job%s.Count == s.Index-1 }

// narrow returns the datasets and rows that the names choose. Where they name
// none of a kind, all of that kind stay.
func (s *Study) narrow(names []string) (datasets []entry, rows []row, err error) {
	for _, name := range names {
		if !s.hasDataset(name) && !slices.ContainsFunc(s.rows, func(r row) bool { return r.named(name) }) {
			var known []string
			for _, e := range s.datasets {
				known = append(known, e.name)
			}
			for _, r := range s.rows {
				known = append(known, r.model.name)
			}
			return nil, nil, fmt.Errorf("the study has no dataset or model named %q, only %s", name, strings.Join(slices.Compact(known), ", "))
		}
	}
	return chosen(s.datasets, names, func(e entry, name string) bool { return keyvalue.Key(e.name) == keyvalue.Key(name) }), chosen(s.rows, names, row.named), nil
}

func chosen[E any](all []E, names []string, named func(E, string) bool) []E {
	kept := slices.DeleteFunc(slices.Clone(all), func(e E) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return named(e, name) })
	})
	if len(kept) == 0 {
		return all
	}
	return kept
}

// command returns the shell command that arrives at the same results.
func (s *Study) command(o Options) string {
	words := []string{"cgt", "study", s.source}
	for _, name := range o.Only {
		words = append(words, "--only", name)
	}
	if o.Seeds > 0 {
		words = append(words, "--seeds", strconv.Itoa(o.Seeds))
	}
	for _, setting := range o.Settings {
		words = append(words, "--set", setting)
	}
	return page.ShellCommand(words...)
}
