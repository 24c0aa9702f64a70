package metric

import (
	"math"
	"slices"
)

// Name identifies a metric, as settings and result files spell it.
type Name string

// The metrics. With two classes, ROCAUC and AveragePrecision take class 1 as the
// positive one. With more, they set each class that occurs against the rest,
// and average.
const (
	Accuracy         Name = "accuracy"
	ROCAUC           Name = "roc_auc"
	AveragePrecision Name = "average_precision"
	MacroF1          Name = "macro_f1"
	MAE              Name = "mae"
	RMSE             Name = "rmse"
	R2               Name = "r2"
)

type definition struct {
	title          string
	forClasses     bool
	higherIsBetter bool
	score          func(Target) float64 // of one or more labels, none missing
}

var definitions = map[Name]definition{
	Accuracy:         {"accuracy", true, true, accuracy},
	ROCAUC:           {"ROC-AUC", true, true, oneAgainstRest(areaUnderROC)},
	AveragePrecision: {"average precision", true, true, oneAgainstRest(averagePrecision)},
	MacroF1:          {"macro-F1", true, true, macroF1},
	MAE:              {"MAE", false, false, meanAbsoluteError},
	RMSE:             {"RMSE", false, false, rootMeanSquareError},
	R2:               {"R²", false, true, rSquared},
}

// ForClasses lists the metrics of classification.
func ForClasses() []Name { return []Name{Accuracy, ROCAUC, AveragePrecision, MacroF1} }

// ForQuantities lists the metrics of regression.
func ForQuantities() []Name { return []Name{MAE, RMSE, R2} }

// HigherIsBetter reports whether a better model has a higher score.
func (n Name) HigherIsBetter() bool { return definitions[n].higherIsBetter }

// Title returns the name as a sentence would spell it, such as "ROC-AUC".
func (n Name) Title() string {
	if d, known := definitions[n]; known {
		return d.title
	}
	return string(n)
}

// Target holds the labels and predictions of one target for a list of graphs.
type Target struct {
	// Classes is the number of classes, or 0 for a quantity.
	Classes int
	// Truth holds each graph's class number or value. NaN marks a missing label,
	// and that graph is skipped.
	Truth []float64
	// Predicted holds, graph by graph, Classes probabilities or one value.
	Predicted []float64
}

// Score returns the metric's mean over the targets for which it is defined, or
// NaN if there are none. It is undefined for a target of the other kind or with
// no labels; ROCAUC and AveragePrecision also for labels of a single class, and
// R2 for labels of a single value.
//
// A broken target is not passed over: a NaN prediction, a label that is no class
// or lengths that disagree make the whole score NaN.
func (n Name) Score(targets []Target) float64 {
	d, known := definitions[n]
	if !known {
		return math.NaN()
	}
	var scores []float64
	for _, target := range targets {
		if d.forClasses != (target.Classes > 0) {
			continue
		}
		labelled, sound := target.labelled()
		if !sound {
			return math.NaN()
		}
		if len(labelled.Truth) > 0 {
			scores = append(scores, d.score(labelled))
		}
	}
	return meanOfDefined(scores)
}

// labelled returns t without its unlabelled graphs, and whether it is sound.
func (t Target) labelled() (Target, bool) {
	if len(t.Predicted) != len(t.Truth)*max(t.Classes, 1) {
		return Target{}, false
	}
	kept := Target{t.Classes, make([]float64, 0, len(t.Truth)), make([]float64, 0, len(t.Predicted))}
	for i, truth := range t.Truth {
		if math.IsNaN(truth) {
			continue
		}
		if t.Classes > 0 && (truth < 0 || truth >= float64(t.Classes) || truth != math.Trunc(truth)) {
			return Target{}, false
		}
		kept.Truth, kept.Predicted = append(kept.Truth, truth), append(kept.Predicted, t.prediction(i)...)
	}
	return kept, !slices.ContainsFunc(kept.Predicted, math.IsNaN)
}

func (t Target) prediction(graph int) []float64 {
	width := max(t.Classes, 1)
	return t.Predicted[graph*width:][:width]
}

func meanOfDefined(scores []float64) float64 {
	var sum, count float64
	for _, score := range scores {
		if !math.IsNaN(score) {
			sum, count = sum+score, count+1
		}
	}
	return sum / count // 0/0 is NaN
}
