package models_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/models"
)

func preset(t *testing.T, name string) models.Config {
	c, err := models.Preset(name)
	require.NoError(t, err)
	return c
}

func TestPresetsAreThePapersSettings(t *testing.T) {
	type row struct {
		width, clusters    int
		lr, decay, dropout float64
		adjacency          string
	}
	for name, want := range map[string]row{
		"MUTAG": {32, 8, 5e-4, 1e-5, 0.5, "binary"}, "PROTEINS": {32, 16, 1e-3, 0, 0, "normalized"},
		"DD": {64, 16, 1e-3, 0, 0, "normalized"}, "IMDB-BINARY": {32, 8, 1e-3, 1e-5, 0, "binary"},
		"IMDB-MULTI": {32, 20, 1e-3, 1e-5, 0.2, "binary"}, "COLLAB": {64, 16, 1e-3, 1e-4, 0, "normalized"},
	} {
		c := preset(t, name)
		assert.Equal(t, want, row{c.Width, c.Clusters, c.LR, c.WeightDecay, c.Dropout, c.ClusterAdjacency}, name)
		assert.Equal(t, []int{10, 300, 30, 64, 8}, []int{c.Folds, c.Epochs, c.Patience, c.BatchSize, c.RWSE}, name)
	}
}

func TestEveryPresetSurvivesItsYAML(t *testing.T) {
	for _, name := range models.Presets() {
		want := preset(t, name)
		want.Data, want.Targets, want.OnlyFolds = `C:\my data: #1.csv`, []string{"log S, measured", "null", "2"}, []int{2, 3}
		want.IDColumn, want.Ignore = "null", []string{"~"}
		require.NoError(t, want.Validate(), name)
		var got models.Config
		require.NoError(t, got.ReadYAML(bytes.NewReader(want.YAML())), name)
		assert.Equal(t, want, got, name)
	}
}

func TestSettingsAsPeopleSaveThem(t *testing.T) {
	want := preset(t, "paper")
	want.Epochs, want.Readout, want.SharedQuery = 5, "mean+sum", true
	for _, text := range []string{
		"epochs: 5\nreadout: mean+sum\nshared_query: true\n",
		"\ufeff# mine\r\n\r\nEpochs: '5'\r\nREADOUT: Mean+Sum\r\nshared-query: yes\r\n",
		"short: &short {epochs: 5, readout: mean}\n<<: *short\nreadout: mean+sum\nshared_query: true\n",
		"epochs: &five 5\nreadout: mean+sum\n---\nshared_query: true\n",
		`{"epochs": 5, "readout": "mean+sum", "shared_query": true}`,
	} {
		got := preset(t, "paper")
		require.NoError(t, got.ReadYAML(strings.NewReader(text)))
		assert.Equal(t, want, got)
	}
}

func TestAnAliasStandsForItsValue(t *testing.T) {
	c := preset(t, "paper")
	require.NoError(t, c.ReadYAML(strings.NewReader("width: &w 24\nepochs: *w\nignore: &names [a, b]\ncategorical: *names\n")))
	assert.Equal(t, 24, c.Epochs)
	assert.Equal(t, []string{"a", "b"}, c.Categorical)
	assert.ErrorContains(t, c.ReadYAML(strings.NewReader("lr: 1\n---\nLR: 2")), "line 3: LR: it is set twice")
	assert.ErrorContains(t, c.ReadYAML(strings.NewReader("unused: &u {lr: 1}")), "setting unused")
}

func TestABadSettingIsNamed(t *testing.T) {
	for text, message := range map[string]string{
		"epochs: 2.7":                        `line 1: setting epochs: "2.7" is not a whole number`,
		"lr: 0,001":                          `setting lr: "0,001" is not a number`,
		"lr: .nan":                           "setting lr",
		"\ndropout: 1.5":                     "line 2: setting dropout: 1.5 is not between 0 and 0.99",
		"epoch: 3":                           `no setting "epoch"; the nearest is epochs`,
		"stem: gat":                          `"gat" is not one of gin, gcn, sage`,
		"width: [1, 2]":                      "setting width",
		"width:":                             "setting width",
		"epochs=3":                           `expected lines of the form "key: value"`,
		"batch_size: 1\nBatch-Size: 2":       "is set twice",
		"model:\n  name: gin":                "setting model",
		"#" + strings.Repeat("long ", 1<<20): "longer than the limit",
	} {
		c := preset(t, "paper")
		assert.ErrorContains(t, c.ReadYAML(strings.NewReader(text)), message)
	}
}
