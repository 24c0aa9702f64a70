package kernel

import "math"

// AdamStep holds the settings of one Adam update. At step t, Correction1 is
// 1−Beta1ᵗ and Correction2 is 1−Beta2ᵗ.
type AdamStep struct {
	Rate, Beta1, Beta2, Epsilon float64
	WeightDecay, GradientScale  float64
	Correction1, Correction2    float64
}

// tiny is the magnitude below which Adam stores 0. It is far enough above the
// denormals that products with the step's factors stay clear of them too.
const tiny = 1e-30

// Adam updates the parameters p and the moments m and v from the gradient g, as
// PyTorch's Adam does: weight decay is added to the scaled gradient.
func Adam[T Float](p, g, m, v []T, s AdamStep) {
	need(len(g) == len(p) && len(m) == len(p) && len(v) == len(p))
	scale, decay, epsilon := T(s.GradientScale), T(s.WeightDecay), T(s.Epsilon)
	beta1, rest1, beta2, rest2 := T(s.Beta1), T(1-s.Beta1), T(s.Beta2), T(1-s.Beta2)
	step, rootScale := T(s.Rate/s.Correction1), T(1/math.Sqrt(s.Correction2))
	if useSIMD[T](len(p)) {
		adamSIMD(p, g, m, v, scale, decay, beta1, rest1, beta2, rest2, step, rootScale, epsilon, tiny, len(p))
		return
	}
	for i := range p {
		gradient := g[i]*scale + decay*p[i]
		m[i] = dropTiny(beta1*m[i] + rest1*gradient)
		v[i] = dropTiny(beta2*v[i] + rest2*gradient*gradient)
		root := T(math.Sqrt(float64(v[i])))*rootScale + epsilon
		p[i] = dropTiny(p[i] - step*(m[i]/root))
	}
}

func dropTiny[T Float](v T) T {
	if math.Abs(float64(v)) < tiny {
		return 0
	}
	return v
}
