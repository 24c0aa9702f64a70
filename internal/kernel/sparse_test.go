package kernel

import "testing"

func TestSparse(t *testing.T) { onAllPaths(t, matrices(), sparse[float32], sparse[float64]) }

func sparse[T Float](r *trial[T]) {
	const sources, longest = 7, 5
	offsets := place[int32](r, r.rows+1)
	offsets[0] = r.Int32N(3)
	for i := range r.rows {
		offsets[i+1] = offsets[i] + r.Int32N(longest+1)
	}
	first, entries := int(offsets[0]), int(offsets[r.rows])
	index := place[int32](r, entries)
	for e := first; e < entries; e++ {
		index[e] = r.Int32N(sources)
	}
	x, X := r.input(sources * r.cols)
	w, W := r.input(entries)

	product := func(w []T, weight func(e int) float64) {
		dst := r.output(r.size())
		SpMM(dst, offsets, index, w, x, r.cols)
		r.near(dst, sumError(longest), func(at int) (sum float64) {
			i, j := at/r.cols, at%r.cols
			for e := offsets[i]; e < offsets[i+1]; e++ {
				sum += weight(int(e)) * X[int(index[e])*r.cols+j]
			}
			return sum
		})
	}
	product(nil, func(int) float64 { return 1 })
	product(w, func(e int) float64 { return W[e] })

	a, A := r.input(r.size())
	transposed := func(w []T, weight func(e int32) float64) {
		dst, Want := r.output(len(x)), make([]float64, len(x))
		SpMMT(dst, offsets, index, w, a, r.cols)
		for at, v := range A {
			for e := offsets[at/r.cols]; e < offsets[at/r.cols+1]; e++ {
				Want[int(index[e])*r.cols+at%r.cols] += weight(e) * v
			}
		}
		r.near(dst, sumError(entries), func(at int) float64 { return Want[at] })
	}
	transposed(nil, func(int32) float64 { return 1 })
	transposed(w, func(e int32) float64 { return W[e] })

	dst, Want := r.input(entries)
	SDDMM(dst, offsets, index, a, x, r.cols)
	for i := range r.rows {
		for e := offsets[i]; e < offsets[i+1]; e++ {
			Want[e] = sumOf(r.cols, func(j int) float64 { return A[i*r.cols+j] * X[int(index[e])*r.cols+j] })
		}
	}
	r.near(dst, sumError(r.cols), func(e int) float64 { return Want[e] })
}
