package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train/metric"
)

// Results sum up the jobs that have finished.
type Results struct {
	// Dir holds the tables and figures.
	Dir string
	// Finished of the study's Jobs have a file. Together they took CoreMinutes
	// of processor time.
	Jobs, Finished int
	CoreMinutes    float64
	// Cells go dataset by dataset, and within each model by model.
	Cells       []Cell
	Differences []Difference
	// Failures has an error for each job of this run that failed.
	Failures []error
	// Warnings say that jobs are missing, or are those of an earlier release.
	Warnings []string

	datasets []*column
}

// Cell is one model on one dataset. A figure that is not defined is NaN.
type Cell struct {
	Dataset, Model string
	Metric         metric.Name
	// The figures rest on Seeds seeds of Folds folds each. Only seeds with all
	// their folds count or, while there is none, the one with the most.
	Seeds, Folds               int
	PlannedSeeds, PlannedFolds int
	// Mean is that of the test scores. SeedStd is the standard deviation over the
	// seeds' means, and FoldStd that over the folds' means.
	Mean, SeedStd, FoldStd float64
	// Undefined counts the test scores that are left out for being undefined.
	Undefined int
	// Validation is the mean score on the validation parts.
	Validation float64
	// Published is the paper's figure for this kind of model.
	Published  float64
	Parameters int
	// CoreMinutes counts all finished jobs, also those that a search passed over.
	CoreMinutes float64

	kind   string
	source string   // the paper's name for the model
	runs   []choice // seed by seed, and within each fold by fold
}

// Complete reports whether the cell has all its seeds and folds.
func (c Cell) Complete() bool { return c.Seeds == c.PlannedSeeds && c.Folds == c.PlannedFolds }

// choice is the job that stands for a seed and fold.
type choice struct {
	*record
	candidate settings
}

func (p *plan) results() *Results {
	r := &Results{Dir: p.Out, Jobs: len(p.jobs), Finished: p.finished(), datasets: p.columns}
	if p.format < models.FormatVersion {
		r.Warnings = append(r.Warnings, "These jobs are those of an earlier release, and have its presets.")
	}
	if r.Finished < r.Jobs {
		r.Warnings = append(r.Warnings, fmt.Sprintf("This study is unfinished: %d of its %d jobs have no result.", r.Jobs-r.Finished, r.Jobs))
	}
	for _, j := range p.jobs {
		if j.record != nil {
			r.CoreMinutes += j.record.CoreSeconds / 60
		}
	}
	for _, c := range p.columns {
		cells := make([]Cell, len(p.rows))
		for i, row := range p.rows {
			cells[i] = p.cell(c, row, c.cells[i])
		}
		r.Cells = append(r.Cells, cells...)
		r.Differences = append(r.Differences, p.differences(c, cells)...)
	}
	return r
}

func (p *plan) cell(c *column, r row, planned cellPlan) Cell {
	cell := Cell{Dataset: c.name, Model: r.name, Metric: c.metric(), PlannedSeeds: planned.seeds, PlannedFolds: len(c.folds), kind: c.kind}
	cell.source, cell.Published = published(planned.recipes)
	for seed := c.Config.Seed; seed < c.Config.Seed+planned.seeds; seed++ {
		var runs []choice
		for _, fold := range c.folds {
			var candidates []choice
			for i, recipe := range planned.recipes {
				if record := p.byName[recipe.jobName(seed, fold)].record; record != nil {
					candidates = append(candidates, choice{record, r.candidates[i]})
					cell.CoreMinutes += record.CoreSeconds / 60
				}
			}
			if len(candidates) == len(planned.recipes) {
				runs = append(runs, choose(candidates, cell.Metric))
			}
		}
		if len(runs) > cell.Folds {
			cell.runs, cell.Seeds, cell.Folds = runs, 1, len(runs)
		} else if len(runs) == cell.PlannedFolds {
			cell.runs = append(cell.runs, runs...)
			cell.Seeds++
		}
	}
	cell.Mean = cell.mean(testScore)
	cell.SeedStd = fit.Deviation(cell.seedMeans(testScore))
	cell.FoldStd = fit.Deviation(cell.foldMeans(testScore))
	cell.Undefined = len(cell.runs) - len(fit.Defined(cell.gather(testScore)))
	cell.Validation = cell.mean(func(r *record) float64 { return float64(r.Validation) })
	for _, run := range cell.runs {
		cell.Parameters = max(cell.Parameters, run.Parameters)
	}
	return cell
}

// choose returns the candidate with the best validation score. The validation
// loss breaks a tie, and then their order.
func choose(candidates []choice, name metric.Name) choice {
	merit := func(c choice) float64 { // NaN is less than any number
		if name.HigherIsBetter() {
			return float64(c.Validation)
		}
		return -float64(c.Validation)
	}
	return slices.MaxFunc(candidates, func(a, b choice) int {
		return cmp.Or(cmp.Compare(merit(a), merit(b)), cmp.Compare(b.ValidationLoss, a.ValidationLoss))
	})
}

// measure takes one figure from a job.
type measure func(*record) float64

func testScore(r *record) float64 { return float64(r.Test) }

func lastAlpha(r *record) float64 {
	if len(r.AlphaCurve) == 0 {
		return math.NaN()
	}
	return float64(r.AlphaCurve[len(r.AlphaCurve)-1])
}

func (c Cell) gather(of measure) (values []float64) {
	for _, run := range c.runs {
		values = append(values, of(run.record))
	}
	return values
}

func (c Cell) mean(of measure) float64 { return fit.Mean(c.gather(of)) }

func (c Cell) seedMeans(of measure) (means []float64) {
	for seed := range slices.Chunk(c.gather(of), max(c.Folds, 1)) {
		means = append(means, fit.Mean(seed))
	}
	return means
}

func (c Cell) foldMeans(of measure) (means []float64) {
	for fold := range c.Folds {
		var values []float64
		for seed := range c.Seeds {
			values = append(values, of(c.runs[seed*c.Folds+fold].record))
		}
		means = append(means, fit.Mean(values))
	}
	return means
}
