package layertest

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// outcome is all that one run gives.
type outcome struct {
	results, addedLoss, gradients []row
	err                           error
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
	for _, r := range slices.Concat(o.results, o.addedLoss, o.gradients) {
		if i := slices.IndexFunc(r.values, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }); i >= 0 {
			return fmt.Errorf("%s is %v", r.element(i), r.values[i])
		}
	}
	return nil
}

// compare reports a failed run, or else the first element of o that got does not
// match. The message takes the element's name, its value in o and that in got.
func (o outcome) compare(got outcome, tolerance float64, message string) error {
	return cmp.Or(o.err, got.err,
		differ(o.results, got.results, tolerance, message),
		differ(o.addedLoss, got.addedLoss, tolerance, message),
		differ(o.gradients, got.gradients, tolerance, message))
}

// differ compares each row of want with the row of the same name in got.
func differ(want, got []row, tolerance float64, message string) error {
	byName, largest := map[string][]float64{}, 1.0
	for _, r := range got {
		byName[r.name] = r.values
	}
	for _, r := range want {
		largest = max(largest, floats.Norm(r.values, math.Inf(1)))
	}
	for _, r := range want {
		for i, v := range byName[r.name] {
			if !(math.Abs(v-r.values[i]) <= tolerance*largest) {
				return fmt.Errorf(message, r.element(i), r.values[i], v)
			}
		}
	}
	return nil
}
