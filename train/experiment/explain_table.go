package experiment

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/sheet"
	"github.com/cgt-go/cgt/internal/whole"
	"github.com/cgt-go/cgt/models"
)

// Save writes e in the format that the file's extension names: the figure as png,
// svg or pdf, or the numbers as csv or json.
func (e *Explanation) Save(path string) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".csv":
		return whole.Stream(path, e.WriteCSV)
	case ".json":
		return whole.Stream(path, e.WriteJSON)
	case ".png", ".svg", ".pdf":
		figure, err := e.Figure()
		if err != nil {
			return err
		}
		return figure.Save(path)
	}
	return fmt.Errorf("saving %s: the name must end in .png, .svg, .pdf, .csv or .json", path)
}

// explainedNode is a row of the numbers. What the model does not have is left out.
type explainedNode struct {
	Node    string `json:"node"`
	Element string `json:"element,omitempty"`
	// Clusters are numbered from 1, as in the figure.
	Clusters      []int    `json:"clusters,omitempty"`
	Attention     *float64 `json:"attention,omitempty"`
	ClusterLevel  *float64 `json:"cluster_level,omitempty"`
	NodeLevel     *float64 `json:"node_level,omitempty"`
	GradientInput *float64 `json:"gradient_x_input,omitempty"`
	Occlusion     *float64 `json:"occlusion,omitempty"`
	// Attributes are numbers and texts. A missing number is left out.
	Attributes map[string]any `json:"attributes,omitempty"`
}

func (e *Explanation) nodes() []explainedNode {
	g, nodes := e.Graph, make([]explainedNode, e.Graph.Nodes)
	element := slices.IndexFunc(g.NodeFeatures, isElement)
	for i := range nodes {
		of := func(values []float64) *float64 {
			if values == nil {
				return nil
			}
			return &values[i]
		}
		nodes[i] = explainedNode{
			Node: e.nodeName(i), Attention: of(e.Attention), ClusterLevel: of(e.ClusterLevel), NodeLevel: of(e.NodeLevel),
			GradientInput: of(e.GradientInput), Occlusion: of(e.Occlusion),
		}
		if element >= 0 {
			nodes[i].Element = g.NodeFeatures[element].Categories[i]
		}
	}
	for j, cluster := range e.Clusters {
		for _, i := range cluster {
			nodes[i].Clusters = append(nodes[i].Clusters, j+1)
		}
	}
	return nodes
}

func isElement(c graph.Column) bool { return c.Name == "element" && len(c.Categories) > 0 }

// nodeName is a node's own id, or else its number from 0.
func (e *Explanation) nodeName(node int) string {
	if len(e.Graph.NodeIDs) > 0 {
		return e.Graph.NodeIDs[node]
	}
	return strconv.Itoa(node)
}

// attributes returns the nodes' columns, each with a name.
func (e *Explanation) attributes() []graph.Column {
	columns := slices.Clone(e.Graph.NodeFeatures)
	for i, c := range columns {
		columns[i].Name = cmp.Or(c.Name, fmt.Sprint("node.", i))
	}
	return columns
}

func cell(c graph.Column, row int) string {
	switch {
	case len(c.Categories) > 0:
		return c.Categories[row]
	case math.IsNaN(c.Numbers[row]):
		return ""
	}
	return strconv.FormatFloat(c.Numbers[row], 'f', -1, 64)
}

// WriteCSV writes a row for each node: its name, its measures and its attributes.
func (e *Explanation) WriteCSV(w io.Writer) error {
	nodes, out := e.nodes(), sheet.NewWriter(w)
	elements := slices.ContainsFunc(nodes, func(n explainedNode) bool { return n.Element != "" })
	measures, attributes := []string{"attention", "cluster_level", "node_level", "gradient_x_input", "occlusion"}, slices.DeleteFunc(e.attributes(), isElement)
	for i, n := range nodes {
		header, row := []string{"node"}, []string{n.Node}
		if elements {
			header, row = append(header, "element"), append(row, n.Element)
		}
		if e.Clusters != nil {
			header, row = append(header, "clusters"), append(row, strings.Trim(fmt.Sprint(n.Clusters), "[]"))
		}
		for k, value := range []*float64{n.Attention, n.ClusterLevel, n.NodeLevel, n.GradientInput, n.Occlusion} {
			if value != nil {
				header, row = append(header, measures[k]), append(row, sheet.Number(*value))
			}
		}
		for _, c := range attributes {
			if c.Name == "node" || c.Name == "clusters" || slices.Contains(measures, c.Name) {
				c.Name = "node." + c.Name
			}
			header, row = append(header, c.Name), append(row, cell(c, i))
		}
		if i == 0 {
			out.Write(header)
		}
		out.Write(row)
	}
	return out.Flush()
}

// WriteJSON writes the prediction, the rows of WriteCSV as "nodes", and the features.
func (e *Explanation) WriteJSON(w io.Writer) error {
	nodes, attributes := e.nodes(), e.attributes()
	for i := range nodes {
		nodes[i].Attributes = map[string]any{}
		for _, c := range attributes {
			if len(c.Categories) > 0 {
				nodes[i].Attributes[c.Name] = c.Categories[i]
			} else if !math.IsNaN(c.Numbers[i]) {
				nodes[i].Attributes[c.Name] = c.Numbers[i]
			}
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Graph      string           `json:"graph"`
		Model      string           `json:"model,omitempty"`
		Prediction models.Outcome   `json:"prediction,omitzero"`
		Label      string           `json:"label,omitempty"`
		Nodes      []explainedNode  `json:"nodes"`
		Features   []models.Feature `json:"features,omitempty"`
	}{e.Graph.ID, e.Model, e.Outcome, e.Label, nodes, e.Features})
}
