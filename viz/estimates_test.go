package viz

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

func TestEstimatesHaveAnAxisThatHoldsAllTheyDraw(t *testing.T) {
	nan := math.NaN()
	p := EstimatePanel{Title: "DD", Axis: "Accuracy", Guides: []float64{60}, Estimates: []Estimate{
		{Value: 72, Low: 70, High: 74, Reference: 79}, {Value: 71, Low: nan, High: nan, Reference: nan, Tentative: true},
	}}
	x := p.drawAxis(draw.NewCanvas(&recorder.Canvas{}, 200, 100))
	assert.InDelta(t, 0.07, x.share(60), 0.02)
	assert.InDelta(t, 0.93, x.share(79), 0.02)

	empty := EstimatePanel{Title: "COLLAB", Estimates: slices.Repeat([]Estimate{{nan, nan, nan, nan, false}}, 2)}
	f, err := Estimates([]string{"product", "a < b"}, []EstimatePanel{p, empty}, "A note.")
	require.NoError(t, err)
	assert.Subset(t, texts(t, f), []string{"DD", "COLLAB", "Accuracy", "product", "a < b", "60", "70", "not defined", "A note."})
	assert.NotContains(t, string(rendered(t, f, "svg")), "NaN")

	six, err := Estimates([]string{"product", "convex"}, slices.Repeat([]EstimatePanel{p}, 6))
	require.NoError(t, err)
	assert.Equal(t, 3, six.drawing.(*estimates).columns)

	_, err = Estimates([]string{"product"}, []EstimatePanel{p})
	assert.ErrorContains(t, err, "2 estimates for 1 rows")
	_, err = Estimates(nil, nil)
	assert.Error(t, err)
}

func TestKindsDifferInTheirDashesAndThePanelsMirrorEachOther(t *testing.T) {
	f, err := KernelWeightByKind([]Kind{
		{"social", []Series{falling("IMDB"), {Label: "empty"}, falling("COLLAB")}}, {"biological", []Series{falling("MUTAG"), falling("DD")}},
	})
	require.NoError(t, err)
	cluster, node := f.panels[0], f.panels[1]
	for i, dash := range []int{0, 0, 1, 1} {
		assert.Equal(t, dash, cluster.traces[i].style.dash)
		assert.Equal(t, cluster.traces[i].style, node.traces[i].style)
		assert.Equal(t, cluster.traces[i].style, f.legend.entries[i].style)
		assert.Equal(t, 1-cluster.traces[i].points[5].mean, node.traces[i].points[5].mean)
	}
	assert.Equal(t, f.legend.entries[0].offset.X, f.legend.entries[1].offset.X)
	assert.Subset(t, texts(t, f), []string{"COLLAB (social)", "DD (biological)", "Cluster-kernel weight α", "Node-kernel weight 1 − α"})

	_, err = KernelWeightByKind([]Kind{{"social", nil}})
	assert.Error(t, err)
}
