package models

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
)

// Feature says how much one column, category or encoding counted in a prediction.
type Feature struct {
	// Kind is "node" or "edge" for a column of the data, and "structure" for what
	// is computed from the edges.
	Kind string `json:"kind"`
	// Name is the column's. One without a name goes by its position, as in node.0.
	Name string `json:"name"`
	// A Category is hidden by putting Against in its place: the commonest other one
	// of this graph, or else one from training. Both are empty for a number, which
	// is made missing.
	Category string `json:"category,omitempty"`
	Against  string `json:"against,omitempty"`
	// Occlusion is the output, less the output with the feature hidden.
	Occlusion float64 `json:"occlusion"`
}

// String names the feature, as in "colour: red, not grey".
func (f Feature) String() string {
	name := f.Name
	if f.Kind == "edge" {
		name += " (edges)"
	}
	if f.Category == "" {
		return name
	}
	return fmt.Sprintf("%s: %s, not %s", name, f.Category, f.Against)
}

// cover hides a feature, either before or after the graph is prepared.
type cover struct {
	Feature
	inGraph     func(*graph.Graph)
	inStructure func(*data.Structure)
}

// features returns those that change the output, the largest change first. It
// comes last, since it gives a graph without features its degrees as columns.
func (x *explainer) features() []Feature {
	kind, all := "node", upTo(x.graph.Nodes)
	if len(x.schema.Nodes) == 0 {
		kind = "structure"
		x.graph.NodeFeatures = x.degrees()
		x.schema.Nodes = data.NewSchema([]*graph.Graph{x.graph}, x.settings).Nodes
	}
	ofNodes, ofEdges := x.knownCategories()
	covers := slices.Concat(x.encodingCovers(), columnCovers(kind, x.graph, ofNodes, func(g *graph.Graph) []graph.Column { return g.NodeFeatures }))
	if len(x.schema.Edges) > 0 {
		covers = append(covers, columnCovers("edge", x.graph, ofEdges, func(g *graph.Graph) []graph.Column { return g.EdgeFeatures })...)
	}
	var features []Feature
	whole := x.predict(all, nil)
	for i, effect := range x.apportion(len(covers), func(lo, hi int) float64 { return whole - x.predict(all, covers[lo:hi]) }) {
		if effect != 0 {
			covers[i].Occlusion = effect
			features = append(features, covers[i].Feature)
		}
	}
	slices.SortStableFunc(features, func(a, b Feature) int { return cmp.Compare(math.Abs(b.Occlusion), math.Abs(a.Occlusion)) })
	return features
}

// degrees returns the columns that a [data.Featuriser] gives to nodes without any.
func (x *explainer) degrees() []graph.Column {
	columns := []graph.Column{{Name: "degree"}, {Name: "log of the degree"}}
	for node := range x.graph.Nodes {
		degree := len(x.structure.Adjacency.Of(node))
		columns[0].Categories = append(columns[0].Categories, strconv.Itoa(degree))
		columns[1].Numbers = append(columns[1].Numbers, math.Log1p(float64(degree)))
	}
	if x.settings.Features == "paper" {
		return columns[:1]
	}
	return columns
}

// knownCategories returns those that training met, by their column's name in lower case.
func (x *explainer) knownCategories() (ofNodes, ofEdges map[string][]string) {
	var stored struct {
		Nodes, Edges struct{ Categories [][]string }
	}
	text, err := x.members[0].Featuriser.MarshalJSON()
	x.err = cmp.Or(x.err, err, json.Unmarshal(text, &stored))
	byName := func(schema data.Schema, categories [][]string) map[string][]string {
		known, names := map[string][]string{}, schema.Categorical()
		for i := range categories {
			known[strings.ToLower(names[i])] = categories[i]
		}
		return known
	}
	return byName(data.Schema{Nodes: x.schema.Nodes}, stored.Nodes.Categories), byName(data.Schema{Edges: x.schema.Edges}, stored.Edges.Categories)
}

func (x *explainer) encodingCovers() (covers []cover) {
	add := func(name string, values []float64, hide func(*data.Structure)) {
		if len(values) > 0 {
			covers = append(covers, cover{Feature: Feature{Kind: "structure", Name: name}, inStructure: hide})
		}
	}
	add("random-walk encoding", x.structure.Walks, func(s *data.Structure) { makeMissing(s.Walks) })
	add("Laplacian encoding", x.structure.Eigenvectors, func(s *data.Structure) { clear(s.Eigenvectors) })
	if c := x.structure.Clustering; c != nil {
		add("clusters' random-walk encoding", c.Walks, func(s *data.Structure) { clear(s.Clustering.Walks) })
	}
	return covers
}

// columnCovers hides each numeric column, and each category of the others. A
// blank in place of a category would be an input that training never met.
func columnCovers(kind string, g *graph.Graph, known map[string][]string, columnsOf func(*graph.Graph) []graph.Column) (covers []cover) {
	for i, c := range columnsOf(g) {
		name := cmp.Or(c.Name, fmt.Sprint(kind, ".", i))
		if len(c.Numbers) > 0 {
			covers = append(covers, cover{Feature: Feature{Kind: kind, Name: name}, inGraph: func(g *graph.Graph) { makeMissing(columnsOf(g)[i].Numbers) }})
		}
		rows := map[string][]int{}
		for row, category := range c.Categories {
			rows[category] = append(rows[category], row)
		}
		commonest := slices.SortedFunc(maps.Keys(rows), func(a, b string) int { return cmp.Or(len(rows[b])-len(rows[a]), cmp.Compare(a, b)) })
		others := slices.Concat(commonest, known[strings.ToLower(name)])
		for _, category := range commonest {
			at := slices.IndexFunc(others, func(other string) bool { return other != category })
			if at < 0 {
				continue // it is the same in all graphs
			}
			against := others[at]
			feature := Feature{Kind: kind, Name: name, Category: cmp.Or(category, "missing"), Against: cmp.Or(against, "missing")}
			covers = append(covers, cover{Feature: feature, inGraph: func(g *graph.Graph) {
				for _, row := range rows[category] {
					columnsOf(g)[i].Categories[row] = against
				}
			}})
		}
	}
	return covers
}

func makeMissing(numbers []float64) {
	for i := range numbers {
		numbers[i] = math.NaN()
	}
}
