package study

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAStudyRunAgainLosesNothingAndShowsNothingStale(t *testing.T) {
	b := newBench(t)
	b.write("a.jsonl", chains(1e38, asLabelled))
	const text = "preset: paper\nwidth: 4\nrwse: 2\nepochs: 2\nfolds: 2\ndatasets: [a.jsonl]\nfigures: [scores, differences]\n"
	const both = text + "features: log\nmodels: [gin, gcn]"
	outputs := func() map[string]string {
		contents := map[string]string{}
		for _, path := range b.glob("out/*.*") {
			contents[filepath.Base(path)] = b.read("out/" + filepath.Base(path))
		}
		return contents
	}
	b.run(both, Options{})
	b.write("out/likeness.png", "mine")
	before := outputs()
	require.Contains(t, before, "differences.png")

	_, err := b.open(text+"models: [gin, gcn]").Run(t.Context(), Options{Out: b.path("out")})
	assert.ErrorContains(t, err, "left as they were; 4 failed, starting with a.jsonl, gin")
	assert.Equal(t, before, outputs())

	b.run(text+"models: [gin, {model: gcn, features: log}]", Options{})
	assert.Empty(t, b.glob("out/differences.p*"), "one model has nothing to differ from")
	assert.Len(t, b.glob("out/scores.p*"), 2)
	assert.Equal(t, "mine", b.read("out/likeness.png"))

	_, err = b.open(strings.Replace(both, "differences", "likeness", 1)).Run(t.Context(), Options{Out: b.path("out")})
	assert.ErrorContains(t, err, "already holds a file likeness.png")

	_, trained := b.run(both, Options{})
	assert.Empty(t, trained)
	assert.Equal(t, before["results.csv"], b.read("out/results.csv"))
}
