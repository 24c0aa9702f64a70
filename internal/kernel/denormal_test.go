package kernel

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDenormalsAreFlushedUntilRestored(t *testing.T) {
	if floatMode() == 0 {
		t.Skip("this build leaves the mode alone")
	}
	square := func() uint32 {
		x := []float32{1e-20}
		Binary(OpMul, x, x, x)
		return math.Float32bits(x[0])
	}
	before := FlushDenormals()
	flushed := square()
	before.Restore()
	assert.Zero(t, flushed)
	assert.NotZero(t, square())
}
