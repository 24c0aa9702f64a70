package report

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

// mistake is a wrong prediction.
type mistake struct {
	ID, Target, True, Predicted string
	Seed, Fold                  int
	// Size is the error of a quantity, or the probability of the true class.
	Size fit.Number

	example int
	badness float64 // beside the mistakes of any target
}

// worstMistakes names each graph at most once.
func worstMistakes(d *train.Data, results []*fit.Result, tally train.Tally) []mistake {
	const most = 15
	worst := map[int]mistake{}
	for k, target := range d.Blueprint.Task.Targets {
		spread := cmp.Or(stat.PopStdDev(fit.Defined(tally[k].Truth), nil), 1)
		for _, r := range results {
			for i, example := range r.Examples {
				m, wrong := judge(target, d.Examples[example].Truth[k], r.Predictions[i].Outcomes[k], spread)
				if earlier, listed := worst[example]; wrong && (!listed || m.badness > earlier.badness) {
					m.ID, m.Target, m.Seed, m.Fold, m.example = d.Examples[example].ID, target.Name, r.Seed, r.Fold, example
					worst[example] = m
				}
			}
		}
	}
	mistakes := slices.SortedFunc(maps.Values(worst), func(a, b mistake) int {
		return cmp.Or(cmp.Compare(b.badness, a.badness), a.example-b.example)
	})
	return mistakes[:min(len(mistakes), most)]
}

func judge(target models.Target, truth float64, o models.Outcome, spread float64) (m mistake, wrong bool) {
	switch {
	case math.IsNaN(truth):
		return m, false
	case len(target.Classes) == 0:
		miss := o.Value - truth
		m = mistake{True: fit.Number(truth).String(), Predicted: fit.Number(o.Value).String(), Size: fit.Number(miss), badness: math.Abs(miss) / spread}
		return m, miss != 0
	}
	p := o.Probabilities[int(truth)]
	m = mistake{True: target.Classes[int(truth)], Predicted: o.Label, Size: fit.Number(p), badness: -p}
	return m, m.Predicted != m.True
}
