package train

import (
	"math"

	"github.com/cgt-go/cgt/internal/kernel"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/models"
)

const (
	beta1, beta2, adamEpsilon = 0.9, 0.999, 1e-8

	warmUpSteps = 30
	// cycleSteps is how long the paper's rate takes from its peak to zero.
	cycleSteps = 270
)

// adam is the optimiser of Kingma and Ba (ICLR 2015), after clipping the
// gradient's norm.
type adam struct {
	settings      models.Training
	parameters    []*ops.Parameter
	first, second []ops.Buffer // the moments
}

func newAdam(all []*ops.Parameter, settings models.Training) *adam {
	a := &adam{settings: settings}
	for _, p := range all {
		if p.Learned() { // its gradient is still all zeros
			a.parameters = append(a.parameters, p)
			a.first, a.second = append(a.first, p.Gradient.Clone()), append(a.second, p.Gradient.Clone())
		}
	}
	return a
}

// gradientNorm returns the length of all gradients as one vector.
func (a *adam) gradientNorm() float64 {
	squares := 0.0
	for _, p := range a.parameters {
		// One of the two precisions is empty.
		squares += float64(kernel.Sum(p.Gradient.F32, p.Gradient.F32)) + kernel.Sum(p.Gradient.F64, p.Gradient.F64)
	}
	return math.Sqrt(squares)
}

// update takes the step of the given number, counted from 0, whose batch is the
// given share of an epoch.
func (a *adam) update(step int, rate, gradientNorm, share float64) {
	s := kernel.AdamStep{
		Beta1: beta1, Beta2: beta2, Epsilon: adamEpsilon, GradientScale: 1,
		Correction1: 1 - math.Pow(beta1, float64(step+1)), Correction2: 1 - math.Pow(beta2, float64(step+1)),
	}
	if a.settings.Clip > 0 {
		s.GradientScale = min(1, a.settings.Clip/(gradientNorm+1e-6))
	}
	if a.settings.Decay == "coupled" {
		s.WeightDecay = a.settings.WeightDecay
	} else if rate > 0 {
		a.shrink(math.Exp(-a.settings.WeightDecay * share * rate / a.settings.LR))
	}
	for i, p := range a.parameters {
		s.Rate = rate
		if p.KernelWeight {
			s.Rate *= a.settings.AlphaRate
		}
		kernel.Adam(p.Value.F32, p.Gradient.F32, a.first[i].F32, a.second[i].F32, s)
		kernel.Adam(p.Value.F64, p.Gradient.F64, a.first[i].F64, a.second[i].F64, s)
	}
}

// shrink is the decoupled decay of Loshchilov and Hutter (ICLR 2019). A
// parameter of one row is a bias, a norm's or α.
func (a *adam) shrink(factor float64) {
	for _, p := range a.parameters {
		if p.Rows > 1 && !p.Spared {
			scale(p.Value.F32, float32(factor))
			scale(p.Value.F64, factor)
		}
	}
}

func scale[T ops.Float](values []T, factor T) {
	for i := range values {
		values[i] *= factor
	}
}

// learningRate returns the rate at a step, counted from 0, which lies at the
// given share of all the epochs.
func learningRate(settings models.Training, step int, progress float64) float64 {
	warm := settings.LR * min(1, float64(step)/warmUpSteps)
	switch settings.Schedule {
	case "cyclic":
		return warm * (1 + math.Cos(math.Pi*float64(max(step-warmUpSteps, 0))/cycleSteps)) / 2
	case "cosine":
		return warm * (1 + math.Cos(math.Pi*progress)) / 2
	}
	return warm
}

// blend moves each parameter of dst towards that of src, keeping the given share of itself.
func blend(dst, src *layers.Parameters, keep float64) {
	for i, p := range dst.All() {
		if keep > 0 && src.Frozen(p.Name) {
			continue // rounding would move it
		}
		blendValues(p.Value.F32, src.All()[i].Value.F32, float32(keep))
		blendValues(p.Value.F64, src.All()[i].Value.F64, keep)
	}
}

func blendValues[T ops.Float](dst, src []T, keep T) {
	for i, v := range src {
		dst[i] = keep*dst[i] + (1-keep)*v
	}
}
