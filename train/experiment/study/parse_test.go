package study

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/internal/testenv"
	"github.com/cgt-go/cgt/train"
)

func TestMistakesAreNamedBeforeAnyTraining(t *testing.T) {
	const data, both = "datasets: [a.jsonl]\n", "datasets: [a.jsonl]\nmodels: [gin]\n"
	b := newBench(t)
	for text, message := range map[string]string{
		"":                                           "the study is empty",
		"- a":                                        `line 1: expected lines of the form "key: value"`,
		data:                                         "needs a list of datasets and a list of models",
		both + "---\nepochs: 1":                      "a second document begins",
		both + "epoch: 3":                            `line 3: there is no setting "epoch"; the nearest is epochs`,
		both + "serach: {lr: [1]}":                   `line 3: there is no setting "serach"`,
		both + "epochs: 2.7":                         `line 3: setting epochs: "2.7" is not a whole number`,
		both + "epochs: [1, 2]":                      `line 3: setting epochs`,
		both + "epochs: {a: 1}":                      "line 3: epochs: expected a value",
		both + "lr: 1\nLR: 2":                        "line 4: LR: it is set twice",
		both + "base: &unused {lr: 1}":               `line 3: there is no setting "base"`,
		both + "base: &b {epochs: 2.7}\n<<: *b":      `line 3: setting epochs: "2.7"`,
		both + "compare:\n  a: b":                    "line 3: compare: expected a single value",
		both + "seeds: 0":                            `seeds: "0" is not a whole number between 1 and 1000`,
		both + "preset: best":                        `there is no preset "best"`,
		both + "model: gcn":                          "a study lists these under datasets and models",
		both + "settings: {lr: 1}":                   "settings need no heading",
		both + "compare: gcn":                        `no model named "gcn"`,
		both + "figures: [pie]":                      `"pie" is not one of scores`,
		both + "trials: 3":                           "trials but no search",
		both + "grid: {width: []}":                   "width: the list is empty",
		both + "grid: {width: [8, wide]}":            `"wide" is not a whole number`,
		both + "search: {folds: [2, 3]}":             "folds: it cannot vary within a dataset",
		both + "search: {lr: {from: 1}}":             "an interval needs from below to",
		both + "search: {lr: {min: 1}}":              "min: an interval has from, to and log",
		both + "grid: {lr: {from: 1, to: 2}}":        "an interval needs a search with trials",
		both + "grid: {lr: 1}\nsearch: {lr: 2}":      "both in the grid and in the search",
		both + "search: {dropout: {from: 0, to: 2}}": "2 is not between 0 and 0.99",
		both + "grid: {lr: &v [" + strings.Repeat("1, ", 40) + "], clip: *v}":       "limit of 1000 combinations",
		both + "seeds: 1000\nfolds: 20\ntrials: 60\nsearch: {lr: {from: 1, to: 2}}": "limit of 1000000 jobs",
		both + "metric: rmse":                                      "dataset a.jsonl: setting metric: rmse does not apply",
		both + "#" + strings.Repeat(" ", maxFileBytes):             "longer than the limit",
		data + "models: [gin, GIN]":                                "GIN is listed twice",
		data + "models: [gim]":                                     `line 2: model gim on a.jsonl: there is no model "gim"`,
		data + "models: [{name: x}]":                               "lacks the key model",
		data + "models: [{model: gin, folds: 2}]":                  "folds: it belongs to a dataset",
		data + "models: [{model: gin, levels: 2}]":                 "levels does not apply to the model gin",
		data + "models: [{model: gin, per_dataset: {b: {lr: 1}}}]": "b: the study has no such dataset",
		data + "models: [gin, {model: cgt-l, heads: 3}]":           "model cgt-l on a.jsonl",
		data + "models: [gin, {model: gcn, loss: msee}]":           `model gcn on a.jsonl: there is no loss "msee"`,
		"datasets: [a.jsonl, b.jsonl]\nmodels: [gin]":              "dataset b.jsonl",
		"datasets: [a.jsonl, a.jsonl]\nmodels: [gin]":              "a.jsonl is listed twice",
	} {
		b.write("study.yaml", text)
		s, err := Open(b.path("study.yaml"))
		if err == nil {
			_, err = s.Run(t.Context(), Options{Out: b.path("out")})
		}
		assert.ErrorContains(t, err, message)
		assert.ErrorContains(t, err, "study.yaml")
		require.NoDirExists(t, b.path("out"), message)
	}
}

func jobNames(p *plan) (names []string) {
	for _, j := range p.jobs {
		names = append(names, j.name())
	}
	return names
}

func TestSpellingsGiveTheSameJobs(t *testing.T) {
	b := newBench(t)
	want := jobNames(b.plan("datasets: [a.jsonl]\nmodels: [gin]\nbatch_size: 8\nlr: 0.01\nfolds: 3\nonly_folds: [1, 3]", Options{}))
	require.Len(t, want, 2)
	for _, text := range []string{
		"\ufeff---\r\nDatasets: a.jsonl\r\n\r\nMODELS: gin\r\nBatch-Size: 8\r\nlr: 1e-2\r\nfolds: 3\r\nonly_folds: 1,3\r\n---\r\n",
		"base: &base {batch_size: 8, lr: 5}\nfolds: &last 3\nonly_folds: [1, *last]\ndatasets: a.jsonl\nmodels: [{lr: 0.01, <<: [*base, {model: gin, batch_size: 2}]}]",
		"models:\n- model: gin\n  name: mine\n  per_dataset: {Other: {lr: .01}}\n  batch_size: '8'\ndatasets:\n- {name: other, data: ./a.jsonl, folds: 3, only_folds: [3, 1], metric: accuracy}",
	} {
		assert.Equal(t, want, jobNames(b.plan(text, Options{})), text)
	}
}

func TestLaterLevelsPrevailAndTheLesserSeedsCount(t *testing.T) {
	b := newBench(t)
	const text = `
width: 1
seeds: 5
datasets: [a.jsonl, {data: a.jsonl, name: b, width: 2, seeds: 2}]
models:
  - mlp
  - {model: gin, width: 3, seeds: 3}
  - {model: gcn, width: 3, per_dataset: {b: {width: 4, seeds: 7}}}
  - {model: gat, width: 3, seeds: 6, grid: {width: [5, 6]}}`
	widthsAndSeeds := func(o Options) (widths, seeds []int) {
		for _, c := range b.plan(text, o).columns {
			for _, cell := range c.cells {
				widths, seeds = append(widths, cell.recipes[0].config.Width), append(seeds, cell.seeds)
			}
		}
		return widths, seeds
	}
	widths, seeds := widthsAndSeeds(Options{})
	assert.Equal(t, []int{1, 3, 3, 5, 6, 2, 3, 4, 5, 6}, widths)
	assert.Equal(t, []int{5, 3, 5, 6, 6, 2, 2, 7, 2, 2}, seeds)

	widths, seeds = widthsAndSeeds(Options{Only: []string{"B", "gcn", "gat"}, Seeds: 4, Settings: []string{"width=9"}})
	assert.Equal(t, []int{9, 9, 9}, widths)
	assert.Equal(t, []int{4, 2, 2}, seeds)

	_, err := b.open(text).planned(t.Context(), Options{Only: []string{"c"}})
	assert.ErrorContains(t, err, `no dataset or model named "c", only a.jsonl, b, mlp, gin, gcn, gat`)
}

func TestAModelsPresetLeavesTheFoldsAlone(t *testing.T) {
	p := newBench(t).plan("datasets: [a.jsonl]\nmodels: [gin, {model: gcn, preset: paper}]", Options{})
	assert.Len(t, p.jobs, 2)
	assert.Equal(t, "paper", p.jobs[1].config.Features)
}

func TestRandomSearchKeepsToItsIntervalsAndExtendsItself(t *testing.T) {
	b := newBench(t)
	candidates := func(trials, search string) []settings {
		return b.open("datasets: [a.jsonl]\nmodels: [gin]\ntrials: " + trials + "\nsearch: " + search).rows[0].candidates
	}
	const search = "{lr: {from: 1e-5, to: 1e-1, log: true}, layers: {from: 1, to: 3}, dropout: {from: 0, to: 0.4}, stem: [gin, gcn]}"
	many, layers, low := candidates("400", search), map[string]int{}, 0
	require.Len(t, many, 400)
	assert.Equal(t, many[:5], candidates("5", search))
	for _, point := range many {
		lr, _ := strconv.ParseFloat(point.get("lr"), 64)
		dropout, _ := strconv.ParseFloat(point.get("dropout"), 64)
		require.True(t, 1e-5 <= lr && lr <= 0.1 && 0 <= dropout && dropout <= 0.4, point)
		if layers[point.get("layers")]++; lr < 1e-3 {
			low++
		}
	}
	assert.InDelta(t, 200, low, 40)
	assert.InDeltaMapValues(t, map[string]int{"1": 133, "2": 133, "3": 133}, layers, 35)
	assert.Len(t, candidates("10", "{stem: [gin, gcn], layers: [1, 2]}"), 4)
}

func TestBuiltInStudiesOpen(t *testing.T) {
	require.Equal(t, []string{"granularity", "kernel-weights", "molecules", "paper-table", "tuned"}, Builtin())
	for _, name := range Builtin() {
		_, err := Open(strings.ToUpper(name))
		assert.NoError(t, err)
	}
	_, err := Open("paper")
	assert.ErrorContains(t, err, "paper: no such file, and the built-in studies are granularity")
}

func TestTheAblationSharesJobsWithThePapersTable(t *testing.T) {
	t.Setenv("CGT_DATA", testenv.Data(t))
	var plans []*plan
	for _, name := range []string{"paper-table", "granularity"} {
		s, err := Open(name)
		require.NoError(t, err)
		p, err := s.planned(t.Context(), Options{Only: []string{"IMDB-BINARY"}})
		require.NoError(t, err)
		plans = append(plans, p)
	}
	assert.Len(t, plans[0].jobs, (2*10+5*3)*10)
	shared := map[string]int{}
	for _, j := range plans[1].jobs {
		if plans[0].byName[j.name()] != nil {
			shared[j.label]++
		}
	}
	assert.Equal(t, map[string]int{"product": 30, "convex": 30, "GCN": 30}, shared)

	rows := plans[0].results().Overview()
	assert.Equal(t, [][]string{{"Cluster-GT, published", "75.10"}, {"GCN, published", "73.26"}, {"GIN, published", "72.78"}}, rows[8:])
	otherFolds, err := plans[0].Study.planned(t.Context(), Options{Only: []string{"MUTAG"}, Settings: []string{"folds=5"}})
	require.NoError(t, err)
	assert.Len(t, otherFolds.results().Overview(), 8, "no published figure applies")
}

func TestTheModelsOnZINCKeepToItsBudget(t *testing.T) {
	if testing.Short() {
		t.Skip("prepares molecules")
	}
	t.Setenv("CGT_DATA", testenv.Data(t))
	s, err := Open("molecules")
	require.NoError(t, err)
	p, err := s.planned(t.Context(), Options{Only: []string{"ZINC"}})
	require.NoError(t, err)
	// Every twentieth molecule will do, with room for the rare atoms among the rest.
	const budget = 500_000 - 5_000
	some := *p.columns[0].loaded
	some.Graphs = nil
	for twenty := range slices.Chunk(p.columns[0].loaded.Graphs, 20) {
		some.Graphs = append(some.Graphs, twenty[0])
	}
	for _, cell := range p.columns[0].cells {
		d, err := train.Prepare(t.Context(), &some, cell.recipes[0].config, 0)
		require.NoError(t, err)
		trainer, err := train.New(d, d.Folds[0], 0)
		require.NoError(t, err)
		count := trainer.Member().Parameters.Count()
		t.Log(cell.recipes[0].label, count)
		assert.LessOrEqual(t, count, budget, cell.recipes[0].label)
	}
}
