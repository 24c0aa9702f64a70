package models_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/internal/testenv"
	"github.com/cgt-go/cgt/models"
)

func TestStoredSettingsMeanTheSameOverAnyPreset(t *testing.T) {
	for _, run := range []string{"run", "interrupted", "past-decay-limit"} {
		path := filepath.Join(testenv.Root(), "testdata", "format1", run, "config.yaml")
		want, err := models.ReadSettings(path)
		require.NoError(t, err)
		assert.Equal(t, []string{"coupled", "0", "jointly", "mlp"}, []string{want.Decay, want.Get("key_norm"), want.Normalise, want.Head})
		for _, name := range models.Presets() {
			got := preset(t, name)
			require.NoError(t, models.Format(models.FormatVersion).ReadFile(&got, path))
			assert.Equal(t, want, got, "%s over %s", run, name)
		}
	}
}

func TestTheDecayLimitOfFormat1StillActs(t *testing.T) {
	c := preset(t, "tuned")
	require.NoError(t, c.ReadYAML(strings.NewReader("format_version: 1\nweight_decay: 0.5\ndecay_limit: 100")))
	assert.Equal(t, 0.5, c.Migrated(100).WeightDecay)
	assert.Zero(t, c.Migrated(101).WeightDecay)
	assert.NotContains(t, string(c.Migrated(100).YAML()), "decay_limit")
}

func TestSettingsOfOtherFormats(t *testing.T) {
	for text, message := range map[string]string{"format_version: 99": "upgrade cgt", "format_version: new": "not a format version", "decay_limit: 5": "no setting"} {
		c := preset(t, "tuned")
		assert.ErrorContains(t, c.ReadYAML(strings.NewReader(text)), message)
	}
}
