package train

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/models"
)

func TestTheDefaultRecipeFindsTheLevelThatHoldsTheAnswer(t *testing.T) {
	if testing.Short() {
		t.Skip("trains for several seconds")
	}
	for _, c := range []struct {
		name, stem string
		alpha      float64
		needed     layers.Knockout
	}{{"lookup-node", "auto", 0, layers.Knockout{Node: true}}, {"lookup-cluster", "mlp", 1, layers.Knockout{Cluster: true}}} {
		t.Run(c.name, func(t *testing.T) {
			config, err := models.Preset("tuned")
			require.NoError(t, err)
			config.Stem = c.stem
			d, err := Prepare(t.Context(), data.Lookups()[c.name].Generate(c.name, 0), config, 0)
			require.NoError(t, err)
			trainer, err := New(d, d.Folds[0], 0)
			require.NoError(t, err)
			require.NoError(t, trainer.Run(t.Context(), func(_ *Trainer, e Epoch) error {
				if e.ValidationScore > 0.98 || e.Number == 20 {
					return ErrStop
				}
				return nil
			}))
			score := func(without layers.Knockout) float64 {
				score, err := trainer.ScoreWithout(t.Context(), without, d.Folds[0].Test)
				require.NoError(t, err)
				return score
			}
			assert.InDelta(t, c.alpha, trainer.Best().Alphas()[0], 0.3)
			assert.Greater(t, score(layers.Knockout{}), 0.95)
			assert.Less(t, score(c.needed), 0.8)
		})
	}
}
