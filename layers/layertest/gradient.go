package layertest

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/cgt-go/cgt/layers/ops"
)

const (
	gradientTolerance = 1e-5
	// rounding bounds the error of the loss, relative to the size of its terms.
	rounding = 1e-15
)

// checkGradients moves each parameter in one random direction, which tries all
// its elements in two runs. Only where that fails does it go through them singly.
func (t *subject) checkGradients(batch []specimen) error {
	var first error
	var others []string
	for _, p := range t.parameters.All() {
		if !p.Learned() {
			continue
		}
		if err := t.step(batch); err != nil {
			return err
		}
		probe := prober{t, batch, p, t.loss.Data[0], 1 + math.Abs(t.loss.Data[0]) + floats.Norm(t.y.Data, 1)}
		if err := probe.check(); first == nil {
			first = err
		} else if err != nil {
			others = append(others, p.Name)
		}
	}
	if others != nil {
		return fmt.Errorf("%w; also wrong for %s", first, strings.Join(others, ", "))
	}
	return first
}

// prober measures how the loss changes with one parameter.
type prober struct {
	subject     *subject
	batch       []specimen
	parameter   *ops.Parameter
	loss, terms float64 // the loss before any change, and the size of its terms
}

func (p prober) check() error {
	gradient := row{gradientName(p.parameter), p.parameter.Gradient.Values()}
	direction := noise("direction "+p.parameter.Name, len(gradient.values))
	if _, agrees, err := p.slope(direction, floats.Dot(gradient.values, direction)); agrees || err != nil {
		return err
	}
	for i, claimed := range gradient.values {
		clear(direction)
		direction[i] = 1
		if measured, agrees, err := p.slope(direction, claimed); !agrees || err != nil {
			return cmp.Or(err, fmt.Errorf("%s is %.6g, but finite differences give %.6g", gradient.element(i), claimed, measured))
		}
	}
	return nil
}

// slope measures the slope of the loss in a direction. A step may cross the
// kink of a ReLU, so a shorter one, and either side alone, may also agree.
func (p prober) slope(direction []float64, claimed float64) (measured float64, agrees bool, err error) {
	start := p.parameter.Value.Values()
	defer p.parameter.Value.Set(start)
	for _, h := range []float64{1e-5, 1e-7} {
		var sides [2]float64
		for i, step := range []float64{h, -h} {
			p.parameter.Value.Set(moved(start, direction, step))
			if err := p.subject.step(p.batch); err != nil {
				return 0, false, err
			}
			sides[i] = (p.subject.loss.Data[0] - p.loss) / step
		}
		measured = (sides[0] + sides[1]) / 2
		for _, estimate := range []float64{measured, sides[0], sides[1]} {
			if math.Abs(estimate-claimed) <= gradientTolerance*math.Abs(claimed)+rounding*p.terms/h {
				return measured, true, nil
			}
		}
	}
	return measured, false, nil
}
