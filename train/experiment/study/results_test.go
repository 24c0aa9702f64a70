package study

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/train/metric"
)

func scored(validation, loss, test float64) *record {
	return &record{Run: fit.Run{Validation: fit.Number(validation), Test: fit.Number(test)}, ValidationLoss: loss, CoreSeconds: 30}
}

// withTests gives the plan's jobs these test scores, in their order. A negative
// one leaves the job unfinished.
func withTests(p *plan, tests ...float64) *Results {
	for i, test := range tests {
		if p.jobs[i].record = nil; !(test < 0) {
			p.jobs[i].record = scored(0, 0, test)
		}
	}
	return p.results()
}

// The intervals are those of scipy.stats: t.interval and ttest_ind.
func TestIntervalsMatchSciPy(t *testing.T) {
	a, b := []float64{.80, .75, .90, .70, .85}, []float64{.78, .70, .82, .71, .79}
	bench := newBench(t)
	p := bench.plan("folds: 5\ndatasets: [a.jsonl]\nmodels: [gin, gcn]", Options{})
	require.InDelta(t, 20.0/70, p.columns[0].testRatio(), 1e-12)
	d := withTests(p, append(a, b...)...).Differences[0]
	assert.InDeltaSlice(t, []float64{0.04, -0.028412354298089575, 0.1084123542980896}, []float64{d.Mean, d.Low, d.High}, 1e-9)

	p = bench.plan("datasets: [a.jsonl]\nmodels: [{model: gin, seeds: 3}, {model: gcn, seeds: 4}]", Options{})
	d = withTests(p, .80, .70, .75, .71, .90, .79, .66).Differences[0]
	assert.InDeltaSlice(t, []float64{-0.05113571574518086, 0.2544690490785142}, []float64{d.Low, d.High}, 1e-9)

	d = withTests(p, .80, .70, -1, .71, -1, .79, .66).Differences[0]
	assert.True(t, math.IsNaN(d.Low) && !d.Complete, "one seed gives no interval")
}

func TestAPartialCellSaysSo(t *testing.T) {
	p := newBench(t).plan("folds: 2\nseeds: 3\ndatasets: [a.jsonl]\nmodels: [gin]", Options{})
	for want, tests := range map[string][]float64{
		"70.00 ± 10.00 (3 × 2)":                   {.5, .7, .6, .8, .7, .9},
		"70.00 ± 14.14 (partial: 2 × 2 of 3 × 2)": {.5, .7, .1, -1, .7, .9},
		"80.00 (partial: 1 × 2 of 3 × 2)":         {.1, -1, -1, -1, .7, .9},
		"10.00 (partial: 1 × 1 of 3 × 2)":         {-1, .1, .2, -1, -1, -1},
		"60.00 ± 10.00 (3 × 2, 3 undefined)":      {.5, math.NaN(), .6, math.NaN(), .7, math.NaN()},
		"not run":                                 {-1, -1, -1, -1, -1, -1},
	} {
		r := withTests(p, tests...)
		assert.Equal(t, want, r.Overview()[1][1])
		assert.Equal(t, r.Finished == 6, r.Cells[0].Complete())
		assert.Equal(t, r.Finished == 6, p.document(r).Warning == "")
		assert.Equal(t, float64(r.Finished)/2, r.Cells[0].CoreMinutes)
	}
}

func TestCellsThatLackAFoldAreNotCompared(t *testing.T) {
	p := newBench(t).plan("folds: 2\ndatasets: [a.jsonl]\nmodels: [mlp, gin, gcn, gat]\ncompare: [gin, gcn]", Options{})
	var labels []string
	for _, d := range withTests(p, .1, .2, .3, .4, .5, .6, .7, -1).Differences {
		labels = append(labels, d.Model+" − "+d.Other)
	}
	assert.Equal(t, []string{"gin − mlp", "gin − gcn", "gcn − mlp"}, labels)
}

func TestEachFoldChoosesForItselfOnceAllCandidatesAreIn(t *testing.T) {
	p := newBench(t).plan("folds: 4\ndatasets: [a.jsonl]\nmodels: [gin]\nsearch: {width: [4, 8]}", Options{})
	for i, r := range []*record{
		scored(.9, 2, .1), scored(.7, 2, .9), scored(math.NaN(), 1, .9), scored(1, 1, 1),
		scored(.8, 1, .9), scored(.7, 1, .2), scored(.5, 2, .3), nil,
	} {
		p.jobs[i].record = r
	}
	assert.Equal(t, []float64{.1, .2, .3}, p.results().Cells[0].gather(testScore))

	errors := []choice{{record: scored(math.NaN(), 0, 1)}, {record: scored(.4, 1, 2)}, {record: scored(.3, 2, 3)}, {record: scored(.3, 2, 4)}}
	assert.EqualValues(t, 3, choose(errors, metric.MAE).Test)
}

func TestMeanCosine(t *testing.T) {
	vectors := ops.Matrix[float64]{Rows: 4, Cols: 2, Data: []float64{2, 0, 0, 5, 3, 3, 0, 0}}
	assert.InDelta(t, (0+math.Sqrt2/2+math.Sqrt2/2)/3, meanCosine(vectors, []float64{0, 0}), 1e-12)

	cosine, centred := meanCosines([]ops.Matrix[float64]{
		{Rows: 2, Cols: 2, Data: []float64{100, 1, 100, -1}},
		{Rows: 1, Cols: 2, Data: []float64{100, 0}}, // which has no pair
	})
	assert.InDeltaSlice(t, []float64{9999.0 / 10001, -1}, []float64{cosine, centred}, 1e-12)

	assert.True(t, math.IsNaN(meanCosine(ops.Matrix[float64]{Rows: 1, Cols: 2, Data: []float64{1, 2}}, []float64{0, 0})))
}

func TestTheFolderHasEveryFigureAndKeepsTextAsText(t *testing.T) {
	b := newBench(t)
	text := strings.Replace(small, "figures: []", "figures: [scores, differences, kernel-weight, likeness]", 1) + `
title: <script>alert(1)</script>
caption: "1. [link](x) *and* _more_\n# heading"
folds: 2
datasets: [{data: a.jsonl, name: "a|b", kind: made-up}]
models: [{model: cgt-l, name: "=SUM(A1)"}, coarsen, gcn]`
	r, _ := b.run(text, Options{Only: []string{"a|b"}})
	stages := func(cell int) (labels []string) {
		for _, s := range r.Cells[cell].stages() {
			labels = append(labels, s.label)
		}
		return labels
	}
	assert.Equal(t, []string{"=SUM(A1): attention", "=SUM(A1): attention and mean"}, stages(0))
	assert.Equal(t, []string{"coarsen: mean", "coarsen: mean, then GIN"}, stages(1))
	assert.Empty(t, r.Cells[2].stages())

	for _, name := range []string{resultsFile, differencesFile, runsFile} {
		assert.Contains(t, b.read("out/"+name), "a|b,'=SUM(A1),")
	}
	markdown, report := b.read("out/results.md"), b.read("out/report.html")
	for _, want := range []string{`# \<script\>alert(1)\</script\> (only a\|b)`, `| Model | a\|b, accuracy % |`, " --only 'a|b'\n"} {
		assert.Contains(t, markdown, want)
	}
	assert.NotContains(t, report, "<script")
	assert.Contains(t, report, "<td class=\"n\">"+r.Cells[0].String())
	assert.Equal(t, len(figureNames), strings.Count(report, `<img src="data:image/`))
	for _, name := range figureNames {
		assert.Contains(t, markdown, "]("+name+".png)")
		assert.Len(t, b.glob("out/"+name+".p[nd][gf]"), 2)
	}

	for _, file := range b.glob("out/jobs/*-fold2.json") {
		require.NoError(t, os.Remove(file))
	}
	_, err := b.open(text).Report(t.Context(), Options{Out: b.path("out")})
	require.NoError(t, err)
	assert.Len(t, b.glob("out/jobs/*"), 3, "a report trains nothing")
	assert.Contains(t, b.read("out/report.html"), "unfinished: 3 of its 6 jobs")
	assert.Contains(t, b.read("out/results.md"), `1\. \[link\](x) \*and\* \_more\_ \# heading`)

	histories, err := ReadHistories(b.path("out"), "")
	require.NoError(t, err)
	assert.Equal(t, "a|b, =SUM(A1), partial: 1 × 1 of 1 × 2 (made-up)", histories[0].Name)
}

func TestACaptionStandsOnlyOverTheStudyAsItIsWritten(t *testing.T) {
	b := newBench(t)
	for title, o := range map[string]Options{
		"All":                       {},
		"All (epochs=5)":            {Settings: []string{"epochs=5"}},
		"All (only gin; seeds ≤ 1)": {Only: []string{"gin"}, Seeds: 1},
	} {
		p := b.plan("title: All\ncaption: 9 epochs, 2 seeds and 2 models.\nepochs: 9\nseeds: 2\ndatasets: [a.jsonl]\nmodels: [gin, gcn]", o)
		d := p.document(p.results())
		assert.Equal(t, title, d.Title)
		assert.Equal(t, title == "All", d.Caption != "")
	}
}
