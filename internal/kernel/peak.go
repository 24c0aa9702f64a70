package kernel

import (
	"runtime"
	"time"
)

// spinChains is enough independent sums to keep two multiply-add units busy.
const spinChains = 12

// PeakGFLOPS measures one core's float32 multiply-add rate on the active path.
// It takes about 50 ms, and returns the best of many short bursts.
func PeakGFLOPS() float64 {
	spin, lanes := spinPortable, 1
	if active != portable {
		spin, lanes = spinSIMD, active.lanes()
	}
	best := 0.0
	for deadline := time.Now().Add(50 * time.Millisecond); best == 0 || time.Now().Before(deadline); {
		// A burst is long enough for a coarse clock, such as that of Windows.
		const rounds = 100_000
		start, flops := time.Now(), 0
		for time.Since(start) < 4*time.Millisecond {
			spin(rounds)
			flops += 2 * lanes * spinChains * rounds
		}
		best = max(best, float64(flops)/float64(time.Since(start).Nanoseconds()))
	}
	return best
}

// spinFactor is a variable so that the compiler cannot fold the loop.
var spinFactor float32 = 0.7

func spinPortable(rounds int) {
	x := spinFactor
	var a, b, c, d, e, f, g, h, i, j, k, l float32 = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12
	for range rounds {
		a, b, c, d, e, f = a*x+x, b*x+x, c*x+x, d*x+x, e*x+x, f*x+x
		g, h, i, j, k, l = g*x+x, h*x+x, i*x+x, j*x+x, k*x+x, l*x+x
	}
	runtime.KeepAlive(a + b + c + d + e + f + g + h + i + j + k + l)
}
