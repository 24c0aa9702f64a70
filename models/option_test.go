package models

import (
	"bytes"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/internal/registry"
	"github.com/cgt-go/cgt/layers"
)

func TestAnOptionIsSetCheckedAndSaved(t *testing.T) {
	hops := Option[int]{Key: "Max-Hops", Default: 2, Check: func(n int) error {
		if n < 1 {
			return errors.New("too few")
		}
		return nil
	}}
	label := Option[string]{Key: "label", Default: "none"}
	before := zoo
	defer func() { zoo = before }()
	zoo = registry.New("model", func(d Definition) string { return d.Name }, before.All()...)
	require.NoError(t, Register(Definition{Name: "mine", Embed: ClusterGT(layers.NodeKernel), Options: []Setting{hops, label}}))
	c, err := Preset("tuned")
	require.NoError(t, err)
	assert.Equal(t, 2, hops.Of(c))

	require.NoError(t, c.Set("max_hops", "5"))
	assert.ErrorContains(t, c.Validate(), "setting max_hops does not apply to the model")
	require.NoError(t, errors.Join(c.Set("model", "mine"), c.Set("label", "null: a, #b"), c.Validate()))

	var saved Config
	require.NoError(t, saved.ReadYAML(bytes.NewReader(c.YAML())))
	assert.Equal(t, 5, hops.Of(saved))
	assert.Equal(t, "null: a, #b", label.Of(saved))

	for value, want := range map[string]string{"0": "setting max_hops: too few", "1.5": `setting max_hops: "1.5" is not a whole number`} {
		require.NoError(t, c.Set("MAX-HOPS", value))
		assert.EqualError(t, c.Validate(), want)
	}
}
