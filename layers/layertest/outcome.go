package layertest

import (
	"cmp"
	"fmt"
	"math"
)

// outcome is all that one run gives.
type outcome struct {
	results, addedLoss, gradients []row
}

// row is some numbers, under a name that does not depend on the batch or on the
// numbering of the nodes.
type row struct {
	name   string
	values []float64
}

func (r row) element(i int) string {
	if len(r.values) == 1 {
		return r.name
	}
	return fmt.Sprintf("element %d of %s", i, r.name)
}

func (o outcome) finite() error {
	for _, rows := range [][]row{o.results, o.addedLoss, o.gradients} {
		for _, r := range rows {
			for i, v := range r.values {
				if math.IsNaN(v) || math.IsInf(v, 0) {
					return fmt.Errorf("%s is %v", r.element(i), v)
				}
			}
		}
	}
	return nil
}

type difference struct {
	where     string
	want, got float64
}

func (o outcome) differs(got outcome, tolerance float64) *difference {
	return cmp.Or(
		differ(o.results, got.results, tolerance),
		differ(o.addedLoss, got.addedLoss, tolerance),
		differ(o.gradients, got.gradients, tolerance))
}

// differ returns the first element of want that the row of the same name in got
// does not match, or nil.
func differ(want, got []row, tolerance float64) *difference {
	byName, largest := map[string][]float64{}, 1.0
	for _, r := range got {
		byName[r.name] = r.values
	}
	for _, r := range want {
		for _, v := range r.values {
			largest = max(largest, math.Abs(v))
		}
	}
	for _, r := range want {
		for i, v := range byName[r.name] {
			if !(math.Abs(v-r.values[i]) <= tolerance*largest) {
				return &difference{r.element(i), r.values[i], v}
			}
		}
	}
	return nil
}
