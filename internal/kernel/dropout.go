package kernel

import "math"

// drawBits is the precision of the probability in DropoutMask.
const drawBits = 24

// DropoutMask sets each dst[i] to 1/keep with probability keep, and to 0
// otherwise. Which it is depends on seed and i alone, on every path and in both
// precisions.
func DropoutMask[T Float](dst []T, seed uint64, keep float64) {
	need(0 <= keep && keep <= 1)
	key := splitMix(seed)
	inner, outer := uint32(key), uint32(key>>32)
	threshold := uint32(math.Round(keep * (1 << drawBits)))
	if useSIMD[T](len(dst)) {
		dropoutMaskSIMD(dst, inner, outer, T(threshold), T(1/keep), len(dst))
		return
	}
	values := [2]T{T(1 / keep), 0}
	for i := range dst {
		draw := scramble(scramble(uint32(i)+inner)^outer) >> (32 - drawBits)
		// The sign of the difference picks the value without a branch.
		dst[i] = values[(threshold-1-draw)>>31]
	}
}

// splitMix is one step of SplitMix64, which makes nearby seeds unrelated.
func splitMix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// scramble is Chris Wellons's public-domain integer hash lowbias32.
func scramble(x uint32) uint32 {
	x = (x ^ x>>16) * 0x7feb352d
	x = (x ^ x>>15) * 0x846ca68b
	return x ^ x>>16
}
