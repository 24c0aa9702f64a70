package viz

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func TestEstimatesHaveAnAxisThatHoldsAllTheyDraw(t *testing.T) {
	nan := math.NaN()
	p := EstimatePanel{Title: "DD", Axis: "Accuracy", Guides: []float64{60}, Estimates: []Estimate{
		{Value: 72, Low: 70, High: 74, Reference: 79}, {Value: 71, Low: nan, High: nan, Reference: nan, Tentative: true},
	}}
	x := p.plot(200).X
	assert.InDelta(t, 0.07, x.Norm(60), 0.02)
	assert.InDelta(t, 0.93, x.Norm(79), 0.02)

	empty := EstimatePanel{Title: "COLLAB", Estimates: slices.Repeat([]Estimate{{nan, nan, nan, nan, false}}, 2)}
	f, err := Estimates([]string{"product", "a < b"}, []EstimatePanel{p, empty}, "A note.")
	require.NoError(t, err)
	assert.Subset(t, texts(t, f), []string{"DD", "COLLAB", "Accuracy", "product", "a < b", "60", "70", "not defined", "A note."})
	assert.NotContains(t, string(rendered(t, f, "svg")), "NaN")

	six, err := Estimates([]string{"product", "convex"}, slices.Repeat([]EstimatePanel{p}, 6))
	require.NoError(t, err)
	assert.Equal(t, 3, six.layOut()[1].(panels).columns)

	_, err = Estimates([]string{"product"}, []EstimatePanel{p})
	assert.ErrorContains(t, err, "2 estimates for 1 rows")
	_, err = Estimates(nil, nil)
	assert.Error(t, err)
}

func TestKindsDifferInTheirDashesAndThePanelsMirrorEachOther(t *testing.T) {
	series := []Series{falling("IMDB"), falling("COLLAB"), falling("MUTAG"), falling("DD")}
	for i := range series {
		series[i].Kind = []string{"social", "biological"}[i/2]
	}
	f := kernelWeight(t, KernelWeightOptions{SideBySide: true}, series...)
	cluster, node := f.traces[f.Plots[0]], f.traces[f.Plots[1]]
	for i, dash := range []int{0, 0, 1, 1} {
		assert.Equal(t, dash, cluster[i].style.dash)
		assert.Equal(t, cluster[i].style, node[i].style)
		assert.InDelta(t, 1-cluster[i].points[5].mean, node[i].points[5].mean, 1e-12)
	}
	assert.Len(t, f.layOut()[2], 2, "a column of the legend for each kind")
	assert.Subset(t, texts(t, f), []string{"COLLAB", "DD", "Cluster-kernel weight α", "Node-kernel weight 1 − α"})
}

// spy notes where a plot puts its data.
type spy struct{ vg.Rectangle }

func (s *spy) Plot(c draw.Canvas, _ *plot.Plot) { s.Rectangle = c.Rectangle }

func TestLongRowLabelsLeaveThePanelsEquallyWide(t *testing.T) {
	const label = "cluster-only: attention and mean"
	panel := EstimatePanel{Estimates: []Estimate{{Value: 0.8, Low: 0.6, High: 1, Reference: 0.9}}}
	f, err := Estimates([]string{label}, slices.Repeat([]EstimatePanel{panel}, 7))
	require.NoError(t, err)
	spies := make([]spy, len(f.Plots))
	for i, p := range f.Plots {
		p.Add(&spies[i])
	}
	rendered(t, f, "svg")
	for _, s := range spies {
		assert.Greater(t, s.Min.X, margin+smallText.width(label))
		assert.InDelta(t, spies[0].Size().X.Points(), s.Size().X.Points(), 1)
		assert.Greater(t, s.Size().X, vg.Points(60))
	}
}
