package experiment

import (
	"encoding/json"
	"fmt"
	"io"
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
}

func (e *Explanation) nodes() []explainedNode {
	g, nodes := e.Graph, make([]explainedNode, e.Graph.Nodes)
	element := slices.IndexFunc(g.NodeFeatures, func(c graph.Column) bool { return c.Name == "element" && len(c.Categories) > 0 })
	for i := range nodes {
		of := func(values []float64) *float64 {
			if values == nil {
				return nil
			}
			return &values[i]
		}
		nodes[i] = explainedNode{strconv.Itoa(i), "", nil, of(e.Attention), of(e.ClusterLevel), of(e.NodeLevel), of(e.GradientInput)}
		if len(g.NodeIDs) > 0 {
			nodes[i].Node = g.NodeIDs[i]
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

// WriteCSV writes a row for each node, under its own id or else its number from 0.
func (e *Explanation) WriteCSV(w io.Writer) error {
	nodes, out := e.nodes(), sheet.NewWriter(w)
	elements := slices.ContainsFunc(nodes, func(n explainedNode) bool { return n.Element != "" })
	for i, n := range nodes {
		header, row := []string{"node"}, []string{n.Node}
		if elements {
			header, row = append(header, "element"), append(row, n.Element)
		}
		if e.Clusters != nil {
			header, row = append(header, "clusters"), append(row, strings.Trim(fmt.Sprint(n.Clusters), "[]"))
		}
		names := []string{"attention", "cluster_level", "node_level", "gradient_x_input"}
		for k, value := range []*float64{n.Attention, n.ClusterLevel, n.NodeLevel, n.GradientInput} {
			if value != nil {
				header, row = append(header, names[k]), append(row, sheet.Number(*value))
			}
		}
		if i == 0 {
			out.Write(header)
		}
		out.Write(row)
	}
	return out.Flush()
}

// WriteJSON writes the prediction, and the rows of WriteCSV as "nodes".
func (e *Explanation) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Graph      string          `json:"graph"`
		Model      string          `json:"model,omitempty"`
		Prediction models.Outcome  `json:"prediction,omitzero"`
		Label      string          `json:"label,omitempty"`
		Nodes      []explainedNode `json:"nodes"`
	}{e.Graph.ID, e.Model, e.Outcome, e.Label, e.nodes()})
}
