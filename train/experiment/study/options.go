package study

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt-go/cgt/train/experiment"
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
	Progress func(experiment.Progress)
}

// Start tells what a run is about to do.
type Start struct {
	// Of the study's Jobs, Finished were found. This run will train Pending.
	Jobs, Finished, Pending int
	// Dir is the folder of the jobs' files.
	Dir      string
	Warnings []string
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

func (s Shard) has(job int) bool { return s.Count == 0 || job%s.Count == s.Index-1 }

// narrow returns the datasets and rows that the names choose. Where they name
// none of a kind, all of that kind stay.
func (s *Study) narrow(names []string) ([]entry, []row, error) {
	var known []string
	for _, e := range s.datasets {
		known = append(known, e.name)
	}
	for _, r := range s.rows {
		known = append(known, r.model.name)
	}
	for _, name := range names {
		if !s.hasDataset(name) && !s.hasRow(name) {
			return nil, nil, fmt.Errorf("the study has no dataset or model named %q, only %s", name, strings.Join(slices.Compact(known), ", "))
		}
	}
	return chosen(s.datasets, names), chosen(s.rows, names), nil
}

func chosen[E interface{ named(string) bool }](all []E, names []string) []E {
	kept := slices.DeleteFunc(slices.Clone(all), func(e E) bool { return !slices.ContainsFunc(names, e.named) })
	if len(kept) == 0 {
		return all
	}
	return kept
}

// departures returns how the options depart from the study as it is written.
func (o Options) departures() (flags, inWords []string) {
	for _, name := range o.Only {
		flags = append(flags, "--only", name)
	}
	if len(o.Only) > 0 {
		inWords = append(inWords, "only "+strings.Join(o.Only, ", "))
	}
	if o.Seeds > 0 {
		flags = append(flags, "--seeds", strconv.Itoa(o.Seeds))
		inWords = append(inWords, fmt.Sprint("seeds ≤ ", o.Seeds))
	}
	for _, setting := range o.Settings {
		flags = append(flags, "--set", setting)
	}
	return flags, append(inWords, o.Settings...)
}
