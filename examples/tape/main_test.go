package main

import (
	"os"
	"regexp"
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

func TestTheManualQuotesThisProgram(t *testing.T) {
	page, err := os.ReadFile("../../docs/gorgonia.md")
	require.NoError(t, err)
	program, err := os.ReadFile("main.go")
	require.NoError(t, err)
	words := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	blocks := regexp.MustCompile("(?s)```go(.*?)```").FindAllStringSubmatch(string(page), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		assert.Contains(t, words(string(program)), words(block[1]))
	}
}
