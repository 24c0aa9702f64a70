package metric

import (
	"cmp"
	"slices"
)

// tally counts the graphs whose probability of one class reaches a threshold.
type tally struct{ positives, negatives float64 }

// oneAgainstRest turns a score of one class's ranking into a score of a target.
func oneAgainstRest(score func([]tally) float64) func(Target) float64 {
	return func(t Target) float64 {
		var scores []float64
		for class := range t.Classes {
			if t.Classes == 2 && class == 0 {
				continue
			}
			curve := t.ranking(class)
			if all := curve[len(curve)-1]; all.positives > 0 && all.negatives > 0 {
				scores = append(scores, score(curve))
			}
		}
		return meanOfDefined(scores)
	}
}

// ranking lowers a threshold through the distinct probabilities of a class, so
// that tied graphs pass it together. The tallies run from no graph to all.
func (t Target) ranking(class int) []tally {
	type ranked struct {
		probability float64
		positive    bool
	}
	graphs := make([]ranked, len(t.Truth))
	for i, truth := range t.Truth {
		graphs[i] = ranked{t.prediction(i)[class], int(truth) == class}
	}
	slices.SortFunc(graphs, func(a, b ranked) int { return cmp.Compare(b.probability, a.probability) })
	var passed tally
	curve := []tally{passed}
	for i, g := range graphs {
		if g.positive {
			passed.positives++
		} else {
			passed.negatives++
		}
		if i+1 == len(graphs) || graphs[i+1].probability != g.probability {
			curve = append(curve, passed)
		}
	}
	return curve
}

// areaUnderROC sums trapezoids, so a tie counts as half right.
func areaUnderROC(curve []tally) float64 {
	var area float64
	for i, at := range curve[1:] {
		area += (at.negatives - curve[i].negatives) * (at.positives + curve[i].positives) / 2
	}
	all := curve[len(curve)-1]
	return area / (all.positives * all.negatives)
}

// averagePrecision weighs the precision at each threshold by the recall gained
// there, without interpolation.
func averagePrecision(curve []tally) float64 {
	var sum float64
	for i, at := range curve[1:] {
		sum += (at.positives - curve[i].positives) * at.positives / (at.positives + at.negatives)
	}
	return sum / curve[len(curve)-1].positives
}
