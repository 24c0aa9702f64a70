package column

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func tallyOf(cells ...string) *Tally {
	t := &Tally{Name: Name{Text: "x"}}
	for i, cell := range cells {
		t.Add(Place{"f", i + 1}, cell, false)
	}
	return t
}

func TestNumbers(t *testing.T) {
	for cells, want := range map[string]string{
		"1|+2.5|-.5|1e3|−4":       "[1 2.5 -0.5 1000 -4]",
		"1,5|1,234|-2,5E-1":       "[1.5 1.234 -0.25]",
		"0,123|1,234":             "[0.123 1.234]",
		"1.234|5":                 "[1.234 5]",
		"1,234.5|1,234,567|1.234": "[1234.5 1.234567e+06 1.234]",
		"1.234,5|1 234,5|1'234":   "[1234.5 1234.5 1234]",
		`1||NA|n/a|NULL|\N|-|nan`: "[1 NaN NaN NaN NaN NaN NaN NaN]",
	} {
		tally := tallyOf(strings.Split(cells, "|")...)
		require.True(t, tally.Numeric(), cells)
		require.NoError(t, tally.Check(), cells)
		var got []float64
		for cell := range strings.SplitSeq(cells, "|") {
			x, err := tally.Float(cell)
			require.NoError(t, err)
			got = append(got, x)
		}
		assert.Equal(t, want, fmt.Sprint(got), cells)
	}
}

func TestDoubtfulNumbersAreErrors(t *testing.T) {
	for cells, want := range map[string]string{
		"5|1,234":    `f:2: "1,234" in column "x" could be 1.234 or 1234`,
		"2.5|1,234":  `f:2: "1,234" in column "x" could be`,
		"2,5|1.234":  `f:2: "1.234" in column "x" could be`,
		"1|2|many":   "f:3: \"many\" in column \"x\" is not a number",
		"1|inf":      `"inf" in column "x" is not a number`,
		"1|0x10":     `"0x10" in column "x" is not a number`,
		"1|1e999":    `"1e999" in column "x" is not a number`,
		"12%|15%|<5": "`categorical` setting",
	} {
		tally := tallyOf(strings.Split(cells, "|")...)
		require.True(t, tally.Numeric(), cells)
		assert.ErrorContains(t, tally.Check(), want)
	}
}

func TestOtherColumnsSettleTheDecimalMark(t *testing.T) {
	doubtful := tallyOf("1,234")
	ShareDecimalMark([]*Tally{doubtful, tallyOf("0,5")})
	x, err := doubtful.Float("1,234")
	require.NoError(t, err)
	assert.Equal(t, 1.234, x)

	ShareDecimalMark([]*Tally{doubtful, tallyOf("0,5"), tallyOf("0.5")})
	assert.Error(t, doubtful.Check())
}

func TestWordsAreCategories(t *testing.T) {
	assert.False(t, tallyOf("a", "b", "1").Numeric())
	assert.False(t, tallyOf("Na").Numeric())
	assert.False(t, tallyOf("+", "-").Numeric())
}

func TestEveryFloatReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64Range(-1e300, 1e300).Draw(t, "x")
		mark := rapid.SampledFrom([]string{".", ","}).Draw(t, "mark")
		text := strings.Replace(strconv.FormatFloat(x, 'g', -1, 64), ".", mark, 1)
		got, err := tallyOf(text, "0"+mark+"5").Float(text)
		require.NoError(t, err)
		assert.Equal(t, x, got)
	})
}

func TestCompare(t *testing.T) {
	names := []string{"f10", "Z", "f2", "a", "pos.10", "f", "pos.9"}
	slices.SortFunc(names, Compare)
	assert.Equal(t, []string{"a", "f", "f2", "f10", "pos.9", "pos.10", "Z"}, names)
}
