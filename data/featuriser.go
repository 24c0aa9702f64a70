package data

import (
	"encoding/json"
	"errors"
	"iter"
	"math"
	"strconv"
	"sync"

	"github.com/cgt-go/cgt/data/graph"
)

// Featuriser turns a graph's columns into the inputs of a model. A node's
// inputs are its numbers, its one-hot categories, and its random-walk encoding.
// A node without features of its own has its degree as a category.
type Featuriser struct {
	fitted
}

// fitted is the part of a Featuriser that a model file stores.
type fitted struct {
	Nodes table    `json:"nodes"`
	Edges table    `json:"edges"`
	Walks []scaler `json:"walks"`
}

// table encodes the numeric and the categorical columns, each in their order.
type table struct {
	Numbers    []scaler     `json:"numbers"`
	Categories []vocabulary `json:"categories"`
}

// Layout gives the widths of a model's inputs.
type Layout struct {
	Features, EdgeFeatures, LapPE, ClusterRWSE int
	// Sparse is set where most of a node's features are zero.
	Sparse bool
}

// FitFeaturiser fits scalers and vocabularies to the training graphs.
func FitFeaturiser(training []*Structure, schema Schema, settings Settings) *Featuriser {
	f := &Featuriser{}
	nodes, edges := make([][]graph.Column, len(training)), make([][]graph.Column, len(training))
	for i, s := range training {
		nodes[i], edges[i] = s.nodeInputs(settings), s.edgeColumns
	}
	f.Nodes = fitTable(nodeFields(schema, settings), nodes, settings.Features)
	f.Edges = fitTable(schema.Edges, edges, settings.Features)
	walkMode := "scaled" // probabilities need no logarithm
	if settings.Features == "paper" {
		walkMode = "paper"
	}
	for step := range settings.RWSE {
		f.Walks = append(f.Walks, fitScaler(func(yield func(float64) bool) {
			for _, s := range training {
				for i := step; i < len(s.Walks); i += settings.RWSE {
					if !yield(s.Walks[i]) {
						return
					}
				}
			}
		}, walkMode))
		// A walk that all but never returns in training must not be magnified.
		f.Walks[step].Scale = max(f.Walks[step].Scale, 1e-3)
	}
	return f
}

func fitTable(fields []Field, graphs [][]graph.Column, mode string) table {
	var t table
	for i, field := range fields {
		if field.Categorical {
			t.Categories = append(t.Categories, fitVocabulary(valuesOf(graphs, func(c []graph.Column) []string { return c[i].Categories }), mode == "paper"))
		} else {
			t.Numbers = append(t.Numbers, fitScaler(valuesOf(graphs, func(c []graph.Column) []float64 { return c[i].Numbers }), mode))
		}
	}
	return t
}

func valuesOf[V string | float64](graphs [][]graph.Column, pick func([]graph.Column) []V) iter.Seq[V] {
	return func(yield func(V) bool) {
		for _, columns := range graphs {
			for _, v := range pick(columns) {
				if !yield(v) {
					return
				}
			}
		}
	}
}

// nodeFields describes the columns of nodeInputs.
func nodeFields(schema Schema, settings Settings) []Field {
	switch {
	case len(schema.Nodes) > 0:
		return schema.Nodes
	case settings.Features == "paper":
		return []Field{{Categorical: true}}
	}
	return []Field{{Categorical: true}, {}}
}

// nodeInputs returns the node columns or, without any, the degree. Outside the
// paper's settings its logarithm comes too, which still speaks for an unseen degree.
func (s *Structure) nodeInputs(settings Settings) []graph.Column {
	if len(s.nodeColumns) > 0 {
		return s.nodeColumns
	}
	degrees, logs := make([]string, len(s.Order)), make([]float64, len(s.Order))
	for i, node := range s.Order {
		degree := len(s.Adjacency.Of(i))
		degrees[node], logs[node] = strconv.Itoa(degree), math.Log1p(float64(degree))
	}
	return []graph.Column{{Categories: degrees}, {Numbers: logs}}[:len(nodeFields(Schema{}, settings))]
}

// Layout returns the widths of the inputs that Encode makes.
func (f *Featuriser) Layout(settings Settings) Layout {
	l := Layout{
		Features: f.Nodes.width() + len(f.Walks), EdgeFeatures: f.Edges.width(),
		LapPE: settings.LapPE, ClusterRWSE: settings.ClusterRWSE,
	}
	l.Sparse = l.Features > 4*(len(f.Nodes.Numbers)+len(f.Nodes.Categories)+len(f.Walks))
	return l
}

// NodeFeatures returns the number of a node's own inputs: its numbers and its
// known categories, without the spare slots and the encodings.
func (f *Featuriser) NodeFeatures() int { return f.Nodes.width() - len(f.Nodes.Categories) }

// Encode returns the model's inputs for a graph that was prepared with the same
// schema and settings.
func (f *Featuriser) Encode(s *Structure, settings Settings) *Sample {
	sample := &Sample{Structure: s, Clustering: s.Clustering}
	columns, firstWalk := s.nodeInputs(settings), f.Nodes.width()
	features := newRows(len(s.Order), len(columns)+len(f.Walks))
	for i, node := range s.Order {
		sample.Unseen += f.Nodes.encode(&features, columns, int(node))
		for step, walk := range f.Walks {
			walk.encode(&features, firstWalk+step, s.Walks[i*len(f.Walks)+step])
		}
		features.endRow()
	}
	sample.Features = features
	sample.sums = sync.OnceValue(func() Rows { return features.plusNeighbours(s.Adjacency, firstWalk+len(f.Walks)) })

	sample.EdgeFeatures = newRows(len(s.edgeRows), len(s.edgeColumns))
	unseenEnds := 0
	for _, row := range s.edgeRows {
		unseenEnds += f.Edges.encode(&sample.EdgeFeatures, s.edgeColumns, int(row))
		sample.EdgeFeatures.endRow()
	}
	sample.Unseen += unseenEnds / 2
	return sample
}

func (t table) width() int {
	width := 0
	for _, s := range t.Numbers {
		width += s.width()
	}
	for _, v := range t.Categories {
		width += v.width()
	}
	return width
}

// encode adds one row of the columns to dst, and counts its unseen categories
// and the missing numbers of columns that had none in training.
func (t table) encode(dst *Rows, columns []graph.Column, row int) (unseen int) {
	at, numbers, categories := 0, t.Numbers, t.Categories
	for i := range columns {
		if values := columns[i].Numbers; len(values) > 0 {
			if math.IsNaN(values[row]) && !numbers[0].Flagged {
				unseen++
			}
			numbers[0].encode(dst, at, values[row])
			at, numbers = at+numbers[0].width(), numbers[1:]
		}
	}
	for i := range columns {
		if values := columns[i].Categories; len(values) > 0 {
			slot, known := categories[0].slot(values[row])
			if !known {
				unseen++
			}
			dst.add(at+slot, 1)
			at, categories = at+categories[0].width(), categories[1:]
		}
	}
	return unseen
}

// MarshalJSON writes what was fitted.
func (f *Featuriser) MarshalJSON() ([]byte, error) { return json.Marshal(f.fitted) }

// ParseFeaturiser reads what MarshalJSON wrote for the same schema and settings.
func ParseFeaturiser(text []byte, schema Schema, settings Settings) (*Featuriser, error) {
	f := &Featuriser{}
	if err := json.Unmarshal(text, &f.fitted); err != nil {
		return nil, err
	}
	if !f.Nodes.fits(nodeFields(schema, settings)) || !f.Edges.fits(schema.Edges) || len(f.Walks) != settings.RWSE {
		return nil, errors.New("the featuriser does not fit the columns")
	}
	return f, nil
}

func (t table) fits(fields []Field) bool {
	categorical := len(Schema{Nodes: fields}.Categorical())
	return len(t.Categories) == categorical && len(t.Numbers) == len(fields)-categorical
}
