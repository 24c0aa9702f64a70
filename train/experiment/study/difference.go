package study

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/train/metric"
)

const confidence = 0.95

// Difference is the test score of Model less that of Other on the same folds.
type Difference struct {
	Dataset, Model, Other string
	Metric                metric.Name
	Mean                  float64
	// Low and High bound the 95% confidence interval, or are NaN where there is
	// too little to go on. Over several Folds it is the corrected interval of
	// Nadeau and Bengio. On a single one it is Welch's over the seeds, which
	// says nothing about another split.
	Low, High float64
	Folds     int
	// Complete is set if both cells are.
	Complete bool
}

// differences sets each row that the study compares, by default the first,
// against every other. It passes over cells that lack a fold.
func (p *plan) differences(c *column, cells []Cell) (all []Difference) {
	compared := func(i int) bool {
		return len(p.compare) == 0 && i == 0 || slices.ContainsFunc(p.compare, p.rows[i].named)
	}
	for i, a := range cells {
		for k, b := range cells {
			if compared(i) && (k > i || !compared(k)) && a.Folds == a.PlannedFolds && b.Folds == b.PlannedFolds {
				all = append(all, difference(a, b, c.testRatio()))
			}
		}
	}
	return all
}

func difference(a, b Cell, testRatio float64) Difference {
	paired := fit.Defined(floats.SubTo(make([]float64, a.Folds), a.foldMeans(testScore), b.foldMeans(testScore)))
	d := Difference{Dataset: a.Dataset, Model: a.Model, Other: b.Model, Metric: a.Metric, Mean: fit.Mean(paired), Folds: len(paired), Complete: a.Complete() && b.Complete()}
	margin := correctedMargin(paired, testRatio)
	if a.Folds == 1 {
		margin = welchMargin(fit.Defined(a.gather(testScore)), fit.Defined(b.gather(testScore)))
	}
	d.Low, d.High = d.Mean-margin, d.Mean+margin
	return d
}

// testRatio returns the test graphs for each training graph.
func (c *column) testRatio() float64 {
	var test, training int
	for _, fold := range c.folds {
		test += len(c.Folds[fold-1].Test)
		training += len(c.Folds[fold-1].Train)
	}
	return float64(test) / float64(training)
}

// correctedMargin is half the interval for the mean of k differences whose
// training sets overlap, by Nadeau and Bengio, "Inference for the Generalization
// Error" (Machine Learning 52, 2003):
//
//	t(k − 1) · s · √(1/k + test graphs / training graphs)
func correctedMargin(differences []float64, testRatio float64) float64 {
	k := float64(len(differences))
	if k < 2 {
		return math.NaN()
	}
	return quantile(k-1) * math.Sqrt(stat.Variance(differences, nil)*(1/k+testRatio))
}

// welchMargin is half the interval for the difference of two independent means.
func welchMargin(a, b []float64) float64 {
	m, n := float64(len(a)), float64(len(b))
	if m < 2 || n < 2 {
		return math.NaN()
	}
	u, v := stat.Variance(a, nil)/m, stat.Variance(b, nil)/n
	if u+v == 0 {
		return 0
	}
	return quantile((u+v)*(u+v)/(u*u/(m-1)+v*v/(n-1))) * math.Sqrt(u+v)
}

func quantile(freedom float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile((1 + confidence) / 2)
}
