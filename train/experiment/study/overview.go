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
	header, columns := []string{"Model"}, r.columns()
	for _, cells := range columns {
		header = append(header, cells[0].Dataset+", "+unit(cells[0].Metric))
	}
	rows := [][]string{header}
	for i, first := range columns[0] {
		row := []string{first.Model}
		for _, cells := range columns {
			row = append(row, cells[i].String())
		}
		rows = append(rows, row)
	}
	seen := map[string]bool{"": true}
	for _, c := range r.Cells {
		if seen[c.source] {
			continue
		}
		row := []string{c.source + ", published"}
		for _, cells := range columns {
			if i := slices.IndexFunc(cells, func(other Cell) bool { return other.source == c.source }); i >= 0 {
				row = append(row, score(cells[i].Published, cells[i].Metric))
			} else {
				row = append(row, blank)
			}
		}
		seen[c.source], rows = true, append(rows, row)
	}
	return rows
}

// columns returns the cells of each dataset.
func (r *Results) columns() [][]Cell {
	return slices.Collect(slices.Chunk(r.Cells, len(r.Cells[0].column.cells)))
}

// String gives the mean, its spread over the seeds, and the seeds × folds.
func (c Cell) String() string {
	if c.Seeds == 0 {
		return "not run"
	}
	return fmt.Sprintf("%s (%s)", withSpread(c.Mean, c.SeedStd, c.Metric), c.counts())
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

func withSpread(x, spread float64, name metric.Name) string {
	if math.IsNaN(spread) {
		return score(x, name)
	}
	return score(x, name) + " ± " + score(spread, name)
}
