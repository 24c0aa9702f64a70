package viz_test

import (
	"fmt"
	"io"
	"log"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/smiles"
	"github.com/cgt-go/cgt/viz"
)

func ExampleGraph() {
	bowTie := &graph.Graph{Nodes: 5, Edges: []graph.Edge{{0, 1}, {1, 2}, {2, 0}, {2, 3}, {3, 4}, {4, 2}}}
	figure, err := viz.Graph(bowTie, viz.GraphOptions{
		Clusters: [][]int32{{0, 1, 2}, {2, 3, 4}},
		Shadings: []viz.Shading{{Title: "Degree", Unit: "Neighbours", Values: []float64{2, 2, 4, 2, 2}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(figure.Write(io.Discard, "svg"))
	// Output: <nil>
}

func graphAsSVG(t *testing.T, g *graph.Graph, o viz.GraphOptions) string {
	figure, err := viz.Graph(g, o)
	require.NoError(t, err)
	require.NoError(t, figure.Write(io.Discard, "pdf"))
	var svg strings.Builder
	require.NoError(t, figure.Write(&svg, "svg"))
	require.NotRegexp(t, `NaN|Inf`, svg.String())
	return svg.String()
}

func TestGraphShowsSymbolsBondsAndIDs(t *testing.T) {
	strokes := func(text string) int {
		g, err := smiles.Parse(text)
		require.NoError(t, err)
		svg := graphAsSVG(t, g, viz.GraphOptions{})
		assert.Contains(t, svg, ">N+<")
		assert.Equal(t, svg, graphAsSVG(t, g, viz.GraphOptions{}))
		return strings.Count(svg, "<path")
	}
	single := strokes("C[NH3+]")
	assert.Equal(t, []int{single + 1, single + 2}, []int{strokes("C=[NH2+]"), strokes("C#[NH+]")})

	named := &graph.Graph{Nodes: 2, Edges: []graph.Edge{{1, 0}, {0, 0}}, NodeIDs: []string{"<script>", "b"}}
	assert.Contains(t, graphAsSVG(t, named, viz.GraphOptions{}), ">&lt;script&gt;<")
}

func TestGraphWritesCaptionsAndRankings(t *testing.T) {
	for nodes, captions := range map[int]int{40: 40, 41: 0} {
		svg := graphAsSVG(t, &graph.Graph{Nodes: nodes}, viz.GraphOptions{
			Shadings: []viz.Shading{{Values: make([]float64, nodes), Captions: slices.Repeat([]string{"<red>"}, nodes)}},
			Rankings: []viz.Ranking{{Bars: []viz.Bar{{Label: "a" + strings.Repeat("m", 500) + "z", Value: -2.5}}}, {Bars: []viz.Bar{{}}}},
		})
		assert.Equal(t, captions, strings.Count(svg, ">&lt;red&gt;<"))
		assert.Regexp(t, `(?s)>am+…m+z<.*>−2.5<`, svg)
	}
}

func TestGraphDrawsDegenerateInput(t *testing.T) {
	for _, nodes := range []int{1, 2, 40} {
		for _, clusters := range [][][]int32{nil, {{0}}, {{0, 0}, {0}, {int32(nodes - 1)}}} {
			graphAsSVG(t, &graph.Graph{Nodes: nodes}, viz.GraphOptions{Clusters: clusters, Shadings: []viz.Shading{{Values: make([]float64, nodes)}}})
		}
	}
}

func TestLargeGraphIsDrawnAsItsClusters(t *testing.T) {
	g, clusters := &graph.Graph{Nodes: 5000}, make([][]int32, 2)
	values := make([]float64, g.Nodes)
	for node := range int32(3000) {
		clusters[0], clusters[1], values[node] = append(clusters[0], node), append(clusters[1], node+2000), 1
	}
	svg := graphAsSVG(t, g, viz.GraphOptions{Clusters: clusters, Shadings: []viz.Shading{{Values: values}}})
	assert.Contains(t, svg, "each disc is a cluster")
	assert.Contains(t, svg, "(up to 1000)")
	assert.Contains(t, svg, ">2,000<") // the scale reaches 2,000 + 1,000/2
	assert.NotContains(t, svg, ">3,000<")

	_, err := viz.Graph(g, viz.GraphOptions{})
	assert.ErrorIs(t, err, viz.ErrTooLarge)
}

func TestGraphRefusesWhatDoesNotFit(t *testing.T) {
	for cause, o := range map[string]viz.GraphOptions{
		"cluster 2": {Clusters: [][]int32{{0}, {2}}}, "cluster 1": {Clusters: [][]int32{{}}},
		`"short"`: {Shadings: []viz.Shading{{Title: "short", Values: []float64{1}}}},
		"finite":  {Shadings: []viz.Shading{{Values: []float64{1, math.NaN()}}}},
	} {
		_, err := viz.Graph(&graph.Graph{Nodes: 2}, o)
		assert.ErrorContains(t, err, cause)
	}
}
