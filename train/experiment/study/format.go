package study

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/train/metric"
)

const blank = "–"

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

func marked(text string, complete bool) string {
	if complete {
		return text
	}
	return text + " (partial)"
}
