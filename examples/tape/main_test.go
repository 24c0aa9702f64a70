package main

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"
)

func TestGorgoniasSolverBeatsTheMean(t *testing.T) {
	const path = "../data/molecules.csv"
	var report strings.Builder
	fit(path, &report)
	words := strings.Fields(report.String())
	last, err := strconv.ParseFloat(words[len(words)-1], 64)
	require.NoError(t, err)
	_, labels, _ := read(path)
	assert.Less(t, last, stat.Variance(labels, nil)/2, report.String())
}
