package kernel

import "math"

// AdamStep holds the settings of one Adam update. At step t, Correction1 is
// 1−Beta1ᵗ and Correction2 is 1−Beta2ᵗ.
type AdamStep struct {
	Rate, Beta1, Beta2, Epsilon float64
	WeightDecay, GradientScale  float64
	Correction1, Correction2    float64
}

// adamFactors is an AdamStep as the loop uses it.
type adamFactors[T Float] struct {
	GradientScale, WeightDecay T
	Beta1, Rest1, Beta2, Rest2 T
	Step, RootScale, Epsilon   T
	Tiny                       T
}

// tiny is the magnitude below which Adam stores 0. It is far enough above the
// denormals that products with the step's factors stay clear of them too.
const tiny = 1e-30

// Adam updates the parameters p and the moments m and v from the gradient g, as
// PyTorch's Adam does: weight decay is added to the scaled gradient.
func Adam[T Float](p, g, m, v []T, s AdamStep) {
	need(len(g) == len(p) && len(m) == len(p) && len(v) == len(p))
	f := adamFactors[T]{
		GradientScale: T(s.GradientScale), WeightDecay: T(s.WeightDecay),
		Beta1: T(s.Beta1), Rest1: T(1 - s.Beta1), Beta2: T(s.Beta2), Rest2: T(1 - s.Beta2),
		Step: T(s.Rate / s.Correction1), RootScale: T(1 / math.Sqrt(s.Correction2)), Epsilon: T(s.Epsilon),
		Tiny: tiny,
	}
	for i := range p {
		gradient := g[i]*f.GradientScale + f.WeightDecay*p[i]
		m[i] = dropTiny(f.Beta1*m[i] + f.Rest1*gradient)
		v[i] = dropTiny(f.Beta2*v[i] + f.Rest2*gradient*gradient)
		root := T(math.Sqrt(float64(v[i])))*f.RootScale + f.Epsilon
		p[i] = dropTiny(p[i] - f.Step*(m[i]/root))
	}
}

func dropTiny[T Float](v T) T {
	if math.Abs(float64(v)) < tiny {
		return 0
	}
	return v
}
