package study

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/train/metric"
)

const blank = "–"

// Overview returns the table that heads results.md: a header, a row for each
// model, and one for each that the paper lists. Datasets are the columns.
func (r *Results) Overview() [][]string {
	var scores grid[string]
	for _, c := range r.Cells {
		scores.set(c.Dataset, c.Model, c.String())
	}
	for _, c := range r.Cells {
		if c.source != "" {
			scores.set(c.Dataset, c.source+", published", score(c.Published, c.Metric))
		}
	}
	s := r.across("", "", "Model", scores)
	for i, c := range r.firstRow() {
		s.Header[i+1] += ", " + unit(c.Metric)
	}
	return append([][]string{s.Header}, s.Rows...)
}

// firstRow returns a cell of each dataset.
func (r *Results) firstRow() []Cell {
	return slices.DeleteFunc(slices.Clone(r.Cells), func(c Cell) bool { return c.Model != r.Cells[0].Model })
}

// grid is a table or a figure with a column for each dataset. Its rows are in the
// order in which they were first set.
type grid[T any] struct {
	labels []string
	values map[[2]string]T
}

func (g *grid[T]) set(dataset, label string, value T) {
	if g.values == nil {
		g.values = map[[2]string]T{}
	}
	g.values[[2]string{dataset, label}] = value
	if !slices.Contains(g.labels, label) {
		g.labels = append(g.labels, label)
	}
}

func (g *grid[T]) column(dataset string, missing T) []T {
	column := slices.Repeat([]T{missing}, len(g.labels))
	for row, label := range g.labels {
		if value, ok := g.values[[2]string{dataset, label}]; ok {
			column[row] = value
		}
	}
	return column
}

// String gives the mean, its spread over the seeds, and the seeds × folds.
func (c Cell) String() string {
	if c.Seeds == 0 {
		return "not run"
	}
	return fmt.Sprintf("%s (%s)", withSpread(score(c.Mean, c.Metric), score(c.SeedStd, c.Metric)), c.counts())
}

func (c Cell) counts() string {
	counts := fmt.Sprintf("%d × %d", c.Seeds, c.Folds)
	if !c.Complete() {
		counts = fmt.Sprintf("partial: %s of %d × %d", counts, c.PlannedSeeds, c.PlannedFolds)
	}
	if c.Undefined > 0 {
		counts += fmt.Sprintf(", %d undefined", c.Undefined)
	}
	return counts
}

// scale is the factor by which people are used to reading a metric.
func scale(name metric.Name) float64 {
	if name == metric.Accuracy {
		return 100
	}
	return 1
}

func unit(name metric.Name) string {
	if scale(name) == 100 {
		return name.Title() + " %"
	}
	return name.Title()
}

func score(x float64, name metric.Name) string {
	switch size := math.Abs(x); {
	case scale(name) == 100:
		return format("%.2f", 100*x)
	case slices.Contains(metric.ForQuantities(), name) && (size >= 1e6 || 0 < size && size < 1e-3):
		return format("%.2e", x)
	}
	return format("%.4f", x)
}

func format(verb string, x float64) string {
	if math.IsNaN(x) {
		return blank
	}
	return strings.Replace(fmt.Sprintf(verb, x), "-", "−", 2)
}

func withSpread(x, spread string) string { return strings.TrimSuffix(x+" ± "+spread, " ± "+blank) }
