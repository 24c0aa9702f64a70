package sheet_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/internal/sheet"
)

func TestFormulasStayTextAndNumbersStayNumbers(t *testing.T) {
	var out strings.Builder
	w := sheet.NewWriter(&out)
	w.Write([]string{"=1+1", "+A1", "-2+3", "@SUM(A1)", "\tx", " =1", "-Inf"})
	w.Write([]string{"-1", "+1", "-1.5e-3", "a=b", "a,b", ""})
	require.NoError(t, w.Flush())
	assert.Equal(t, "'=1+1,'+A1,'-2+3,'@SUM(A1),'\tx,' =1,'-Inf\n-1,+1,-1.5e-3,a=b,\"a,b\",\n", out.String())
}

func TestNumber(t *testing.T) {
	for want, x := range map[string]float64{"": math.NaN(), "0.3333333": 1.0 / 3, "-2": -2, "1700000123.5": 1700000123.5, "1e-09": 1e-9} {
		assert.Equal(t, want, sheet.Number(x))
	}
}
