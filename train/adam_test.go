package train

import (
	"math"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/models"
)

func TestDecoupledDecaySparesTheAttention(t *testing.T) {
	trainer := newTestTrainer(t, generated(20), "decay=decoupled weight_decay=0.4 key_norm=1")
	trainer.live.Find("block1/alpha_logits").Value.Set([]float64{1, -1})
	before := trainer.live.Clone()
	trainer.optimiser.update(0, trainer.settings.LR/2, 0, 0.25) // with no gradient
	spared := regexp.MustCompile(`query|key|norm|bias|alpha`)
	for _, p := range before.All() {
		want := p.Value.Values()
		for i := range want {
			if !spared.MatchString(p.Name) {
				want[i] *= math.Exp(-0.4 * 0.25 / 2)
			}
		}
		assert.InDeltaSlice(t, want, trainer.live.Find(p.Name).Value.Values(), 1e-6, p.Name)
	}
}

func TestAlphaRateFindsAKernelOfAnyName(t *testing.T) {
	_ = models.Register(models.Definition{Name: "own-kernel", Clusters: true, Embed: models.ClusterGT(func(s *layers.Scope) layers.Kernel {
		share := s.Sigmoid(s.Param("share", 1, 1, layers.Zeros))
		s.Track("alpha", share)
		return layers.SumOf(s, layers.Term{Weight: share, Cluster: true}, layers.Term{Node: true})
	})})
	for settings, moves := range map[string]bool{"alpha_rate=0": false, "alpha_rate=1": true} {
		trainer := newTestTrainer(t, generated(40), "model=own-kernel "+settings)
		require.NoError(t, trainer.Run(t.Context()))
		history := trainer.History()
		assert.Equal(t, moves, history[3].Alphas()[0] != 0.5, settings)
		assert.NotEqual(t, history[0].ValidationLoss, history[3].ValidationLoss)
	}
}
