// Package golden reads the reference values in testdata/golden, for tests.
package golden

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/graphs"
	"github.com/cgt-go/cgt/internal/testenv"
	"github.com/cgt-go/cgt/layers/ops"
)

// Tolerances gives the error that each precision is allowed.
var Tolerances = map[ops.Precision]float64{ops.Float64: 1e-9, ops.Float32: 1e-4}

// Read decodes the file of that name.
func Read[T any](t testing.TB, name string) (content T) {
	text, err := os.ReadFile(filepath.Join(testenv.Root(), "testdata", "golden", name+".json"))
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &content))
	return content
}

// Matrix is a list of rows. A plain list of numbers is read as one row.
type Matrix [][]float64

// UnmarshalJSON reads either kind of list.
func (m *Matrix) UnmarshalJSON(text []byte) error {
	var row []float64
	if json.Unmarshal(text, &row) == nil {
		*m = Matrix{row}
		return nil
	}
	return json.Unmarshal(text, (*[][]float64)(m))
}

// Flat returns the elements row by row.
func (m Matrix) Flat() []float64 { return slices.Concat(m...) }

// T returns the transpose.
func (m Matrix) T() Matrix {
	transposed := make(Matrix, len(m[0]))
	for _, row := range m {
		for c, v := range row {
			transposed[c] = append(transposed[c], v)
		}
	}
	return transposed
}

// Rows returns the rows in the given order.
func (m Matrix) Rows(order []int32) Matrix { return graphs.Pick(m, order) }

// Near asserts that got is within the tolerance of want, relative to each
// element that is larger than 1.
func Near(t testing.TB, want, got []float64, tolerance float64, what string) {
	t.Helper()
	require.Len(t, got, len(want), what)
	for i, w := range want {
		if !assert.InDelta(t, w, got[i], tolerance*max(1, math.Abs(w)), "%s, element %d", what, i) {
			return
		}
	}
}

// Graph is an entry of graphs.json.
type Graph struct {
	Name                        string
	Edges                       []graph.Edge
	Label                       int
	Parts                       []int32
	Members                     [][]int32
	X, RWSE, Binary, Normalized Matrix
}

// Graph returns g as a user would give it.
func (g Graph) Graph() *graph.Graph {
	plain := &graph.Graph{ID: g.Name, Nodes: len(g.X), Edges: g.Edges, Targets: []string{strconv.Itoa(g.Label)}}
	for _, column := range g.X.T() {
		plain.NodeFeatures = append(plain.NodeFeatures, graph.Column{Numbers: column})
	}
	return plain
}

// Partition gives s, which was prepared from g, the clusters of g's own parts.
func (g Graph) Partition(t testing.TB, s *data.Structure, settings data.Settings) {
	var err error
	s.Clustering, err = s.Grow(graphs.Pick(g.Parts, s.Order), settings)
	require.NoError(t, err)
}

// Sample prepares and encodes g as the reference did.
func (g Graph) Sample(t testing.TB, clusterAdjacency string) (*data.Sample, data.Layout) {
	settings := data.Settings{Features: "paper", RWSE: len(g.RWSE[0]), ClusterAdjacency: clusterAdjacency}
	schema := data.NewSchema([]*graph.Graph{g.Graph()}, settings)
	s, err := data.Prepare(g.Graph(), schema, settings)
	require.NoError(t, err)
	g.Partition(t, s, settings)
	featuriser := data.FitFeaturiser([]*data.Structure{s}, schema, settings)
	return featuriser.Encode(s, settings), featuriser.Layout(settings)
}
