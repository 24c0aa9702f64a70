package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/internal/partition"
	"github.com/cgt-go/cgt/viz"
)

// Figure draws the graph, its clusters, its nodes shaded by each measure, and
// the nodes and features that counted most.
func (e *Explanation) Figure() (*viz.Figure, error) {
	o := viz.GraphOptions{Title: e.String(), Clusters: e.Clusters, Shadings: e.shadings(), Rankings: e.rankings(8)}
	figure, err := viz.Graph(e.Graph, o)
	if !errors.Is(err, viz.ErrTooLarge) {
		return figure, err
	}
	const parts = 48
	adjacency := graph.NewAdjacency(e.Graph.Nodes, e.Graph.Edges)
	clusters, err := partition.Grow(adjacency, partition.Multilevel(adjacency, parts, 0))
	if err != nil {
		return nil, err
	}
	o.Clusters, o.Note = nil, "These clusters were made for this picture alone."
	for j := range clusters.Count() {
		o.Clusters = append(o.Clusters, clusters.Of(j))
	}
	return viz.Graph(e.Graph, o)
}

func (e *Explanation) shadings() []viz.Shading {
	const share, part = "Share of all attention", "Share of all attention, by level"
	// An atom shows its element already, and lacks the number that the rankings use.
	var captions []string
	for _, c := range e.telling(1) {
		for node := range e.Graph.Nodes {
			if isElement(c) {
				captions = append(captions, e.nodeName(node))
			} else {
				captions = append(captions, brief(c, node))
			}
		}
	}
	return slices.DeleteFunc([]viz.Shading{
		{Title: "What each node adds (occlusion)", Unit: "Change in " + e.output(), Values: e.Occlusion, Signed: true, Captions: captions},
		{Title: "Attention received", Unit: share, Values: e.Attention},
		{Title: fmt.Sprintf("Cluster-level attention: %.0f%%", 100*floats.Sum(e.ClusterLevel)), Unit: part, Values: e.ClusterLevel},
		{Title: fmt.Sprintf("Node-level attention: %.0f%%", 100*floats.Sum(e.NodeLevel)), Unit: part, Values: e.NodeLevel},
	}, func(s viz.Shading) bool { return s.Values == nil })
}

// String names the graph, and says what is predicted for it.
func (e *Explanation) String() string {
	text := "Graph " + e.Graph.ID + ": "
	switch o := e.Outcome; {
	case e.Model == "":
		return text + fmt.Sprintf("%d nodes in %d clusters", e.Graph.Nodes, len(e.Clusters))
	case o.Label != "":
		text += fmt.Sprintf("%s predicts %s = %s with probability %.3f", e.Model, o.Target, o.Label, o.Value)
	default:
		text += fmt.Sprintf("%s predicts %s = %v", e.Model, o.Target, fit.Number(o.Value))
	}
	if e.Label != "" {
		text += " (labelled " + e.Label + ")"
	}
	return text
}

// Summary is String with the nodes and the features that counted most, a line for each.
func (e *Explanation) Summary() string {
	text := e.String()
	for _, r := range e.rankings(5) {
		text += fmt.Sprintf("\n%s, by the change in %s:", r.Title, e.output())
		for _, bar := range r.Bars {
			text += fmt.Sprintf("\n%+10.3g  %s", bar.Value, strings.Join(strings.Fields(bar.Label), " "))
		}
	}
	return text
}

// output names what the measures are differences of.
func (e *Explanation) output() string {
	if e.Outcome.Label != "" {
		return fmt.Sprintf("the log-odds of “%s”", e.Outcome.Label)
	}
	return "the predicted " + e.Outcome.Target
}

// rankings lists the nodes and the features whose occlusion is largest, of either sign.
func (e *Explanation) rankings(most int) []viz.Ranking {
	nodes, features := viz.Ranking{Title: "Nodes that counted most"}, viz.Ranking{Title: "Features that counted most"}
	order, attributes := make([]int, len(e.Occlusion)), e.telling(2)
	for node := range order {
		order[node] = node
	}
	slices.SortStableFunc(order, func(u, v int) int { return cmp.Compare(math.Abs(e.Occlusion[v]), math.Abs(e.Occlusion[u])) })
	for _, node := range order[:min(len(order), most)] {
		label, separator := e.nodeName(node), ": "
		for _, c := range attributes {
			label, separator = label+separator+c.Name+" "+brief(c, node), ", "
		}
		nodes.Bars = append(nodes.Bars, viz.Bar{Label: label, Value: e.Occlusion[node]})
	}
	for _, f := range e.Features[:min(len(e.Features), most)] {
		features.Bars = append(features.Bars, viz.Bar{Label: f.String(), Value: f.Occlusion})
	}
	return slices.DeleteFunc([]viz.Ranking{nodes, features}, func(r viz.Ranking) bool { return r.Bars == nil })
}

// telling returns the few attributes that describe a node best: an atom's element,
// and then those that counted most.
func (e *Explanation) telling(most int) []graph.Column {
	ranks := map[string]int{} // below 0 for all that counted
	for i, f := range slices.Backward(e.Features) {
		if f.Kind == "node" {
			ranks[f.Name] = i - len(e.Features)
		}
	}
	ranks["element"] = math.MinInt
	columns := e.attributes()
	slices.SortStableFunc(columns, func(a, b graph.Column) int { return cmp.Compare(ranks[a.Name], ranks[b.Name]) })
	return columns[:min(len(columns), most)]
}

func brief(c graph.Column, row int) string {
	if text := cell(c, row); text == "" || len(c.Categories) > 0 || len(text) <= 6 {
		return cmp.Or(text, "missing")
	}
	return fmt.Sprintf("%.4g", c.Numbers[row])
}
