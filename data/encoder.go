package data

import (
	"cmp"
	"encoding/json"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
)

// maxCategories bounds the width of one column's one-hot code. Rarer categories
// share the spare slot.
const maxCategories = 2048

// scaler turns one number into an input of the model.
type scaler struct {
	Log   bool    `json:"log,omitempty"`
	Mean  float64 `json:"mean"`
	Scale float64 `json:"scale"`
	// Flagged adds a second input, which is 1 where the number is missing.
	Flagged bool `json:"flagged,omitempty"`
}

// fitScaler fits a scaler as the setting Settings.Features asks.
func fitScaler(values iter.Seq[float64], mode string) scaler {
	s := scaler{Log: mode == "log", Scale: 1}
	var count, mean, deviation float64
	for x := range values {
		if math.IsNaN(x) {
			s.Flagged = true
			continue
		}
		// Welford's method, on the deviation itself so that no square overflows.
		count++
		step := s.compress(x) - mean
		mean += step / count
		deviation = math.Hypot(deviation, step*math.Sqrt((count-1)/count))
	}
	if mode == "paper" {
		return s
	}
	s.Mean = mean
	if spread := deviation / math.Sqrt(count); spread > 1e-9*math.Abs(mean) {
		s.Scale = spread
	}
	return s
}

func (s scaler) compress(x float64) float64 {
	if s.Log {
		return math.Copysign(math.Log1p(math.Abs(x)), x)
	}
	return x
}

func (s scaler) width() int {
	if s.Flagged {
		return 2
	}
	return 1
}

// encode adds x to the last row, from the given column on. A missing number is
// encoded as the mean.
func (s scaler) encode(rows *Rows, column int, x float64) {
	if !math.IsNaN(x) {
		rows.add(column, (s.compress(x)-s.Mean)/s.Scale)
	} else if s.Flagged {
		rows.add(column+1, 1)
	}
}

// vocabulary turns one category into a one-hot code, with a spare last slot
// for every category that it does not know.
type vocabulary struct {
	categories []string
	slots      map[string]int
}

func newVocabulary(categories []string) vocabulary {
	v := vocabulary{categories, make(map[string]int, len(categories))}
	for i, category := range categories {
		v.slots[category] = i
	}
	return v
}

// fitVocabulary keeps the most frequent categories. With span, whole numbers
// get a slot for every value in their range, as in the paper's pipeline.
func fitVocabulary(values iter.Seq[string], span bool) vocabulary {
	counts := map[string]int{}
	for category := range values {
		counts[category]++
	}
	categories := slices.Sorted(maps.Keys(counts))
	if span {
		if all, ok := spanOf(categories); ok {
			return newVocabulary(all)
		}
	}
	if len(categories) > maxCategories {
		slices.SortStableFunc(categories, func(a, b string) int { return cmp.Compare(counts[b], counts[a]) })
		categories = categories[:maxCategories]
	}
	return newVocabulary(categories)
}

func spanOf(categories []string) (all []string, ok bool) {
	lo, hi := math.MaxInt32, math.MinInt32
	for _, category := range categories {
		n, err := strconv.ParseInt(category, 10, 32)
		if err != nil || strconv.Itoa(int(n)) != category {
			return nil, false
		}
		lo, hi = min(lo, int(n)), max(hi, int(n))
	}
	if hi-lo >= maxCategories {
		return nil, false
	}
	for n := lo; n <= hi; n++ {
		all = append(all, strconv.Itoa(n))
	}
	return all, true
}

func (v vocabulary) width() int { return len(v.categories) + 1 }

func (v vocabulary) slot(category string) (slot int, known bool) {
	if slot, known = v.slots[category]; known {
		return slot, true
	}
	return len(v.categories), false
}

func (v vocabulary) MarshalJSON() ([]byte, error) { return json.Marshal(v.categories) }

func (v *vocabulary) UnmarshalJSON(text []byte) error {
	var categories []string
	err := json.Unmarshal(text, &categories)
	*v = newVocabulary(categories)
	return err
}
