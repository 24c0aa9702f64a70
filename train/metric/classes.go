package metric

import "gonum.org/v1/gonum/floats"

// choice returns the likeliest class of a graph, the first among equals.
func (t Target) choice(graph int) int { return floats.MaxIdx(t.prediction(graph)) }

func accuracy(t Target) float64 {
	right := 0
	for i, truth := range t.Truth {
		if t.choice(i) == int(truth) {
			right++
		}
	}
	return float64(right) / float64(len(t.Truth))
}

// macroF1 averages 2·right / (labelled + chosen) over the classes that are
// labelled or chosen at least once.
func macroF1(t Target) float64 {
	f1, mentions := make([]float64, t.Classes), make([]float64, t.Classes)
	for i, truth := range t.Truth {
		choice := t.choice(i)
		mentions[choice]++
		mentions[int(truth)]++
		if choice == int(truth) {
			f1[choice] += 2
		}
	}
	floats.Div(f1, mentions)
	return meanOfDefined(f1)
}
