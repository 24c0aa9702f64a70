package fit

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

func TestAJobNeedsNoHookAndItsCheckpointKeepsItsResultAndCost(t *testing.T) {
	c, err := models.Preset("paper")
	require.NoError(t, err)
	c.Epochs, c.Width = 2, 4
	d, err := train.Prepare(t.Context(), data.Generate(1), c, 1)
	require.NoError(t, err)
	j := &Job{Fold: 1, Checkpoint: filepath.Join(t.TempDir(), "checkpoint")}
	first, err := TrainFold(t.Context(), d, j, 1, nil)
	require.NoError(t, err)
	require.Len(t, first.History, 2)
	require.NotNil(t, first.Knockout)

	again, err := NewPool([]*Job{j}, 1, nil).Train(t.Context(), d, j)
	require.NoError(t, err)
	assert.Equal(t, first.Run, again.Run)
	assert.GreaterOrEqual(t, again.CoreSeconds, first.History[0].Seconds+first.History[1].Seconds)
}

func TestTimeLeftAllowsForSizeAndEarlyStopping(t *testing.T) {
	small, large := &Job{Size: 1, Epochs: 100}, &Job{Size: 3, Epochs: 100}
	var at Progress
	p := NewPool([]*Job{small, large}, 1, func(now Progress) { at = now })
	for epoch := 1; epoch <= 20; epoch++ {
		p.epoch(small, train.Epoch{Number: epoch})
	}
	p.report(Progress{}, 20*time.Second)
	assert.InDelta(t, 80+300, at.Left.Seconds(), 1e-6)

	p.End(small, Run{Epochs: 20}, nil)
	p.report(Progress{}, 20*time.Second)
	assert.InDelta(t, 60, at.Left.Seconds(), 1e-6)
	assert.InDelta(t, 0.25, at.Share, 1e-9)
}

func TestThreadsWithoutAJobHelpTheOthers(t *testing.T) {
	jobs := []*Job{{}, {}, {}, {}, {}}
	p := NewPool(jobs, 4, nil)
	for i, want := range []int{1, 1, 1, 2, 4} {
		_, threads := p.settle()
		assert.Equal(t, want, threads)
		p.End(jobs[i], Run{}, nil)
	}
}
