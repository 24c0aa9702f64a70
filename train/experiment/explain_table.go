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

// measures are named as in the table. What the model does not have is left out.
func (e *Explanation) measures() []graph.Column {
	return slices.DeleteFunc([]graph.Column{
		{Name: "attention", Numbers: e.Attention}, {Name: "cluster_level", Numbers: e.ClusterLevel}, {Name: "node_level", Numbers: e.NodeLevel},
		{Name: "gradient_x_input", Numbers: e.GradientInput}, {Name: "occlusion", Numbers: e.Occlusion},
	}, func(c graph.Column) bool { return c.Numbers == nil })
}

// memberships returns the clusters of each node, numbered from 1 as in the figure.
func (e *Explanation) memberships() [][]int {
	clusters := make([][]int, e.Graph.Nodes)
	for j, cluster := range e.Clusters {
		for _, node := range cluster {
			clusters[node] = append(clusters[node], j+1)
		}
	}
	return clusters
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
	taken := []string{"node", "clusters", "attention", "cluster_level", "node_level", "gradient_x_input", "occlusion"}
	out, attributes, clusters := sheet.NewWriter(w), e.attributes(), e.memberships()
	element := slices.IndexFunc(attributes, isElement)
	for node := range e.Graph.Nodes {
		header, row := []string{"node"}, []string{e.nodeName(node)}
		if element >= 0 {
			header, row = append(header, "element"), append(row, cell(attributes[element], node))
		}
		if e.Clusters != nil {
			header, row = append(header, "clusters"), append(row, strings.Trim(fmt.Sprint(clusters[node]), "[]"))
		}
		for _, m := range e.measures() {
			header, row = append(header, m.Name), append(row, sheet.Number(m.Numbers[node]))
		}
		for i, c := range attributes {
			if slices.Contains(taken, c.Name) {
				c.Name = "node." + c.Name
			}
			if i != element {
				header, row = append(header, c.Name), append(row, cell(c, node))
			}
		}
		if node == 0 {
			out.Write(header)
		}
		out.Write(row)
	}
	return out.Flush()
}

// object has the values of a node in some columns, without the missing numbers.
func object(columns []graph.Column, node int) map[string]any {
	values := map[string]any{}
	for _, c := range columns {
		if len(c.Categories) > 0 {
			values[c.Name] = c.Categories[node]
		} else if !math.IsNaN(c.Numbers[node]) {
			values[c.Name] = c.Numbers[node]
		}
	}
	return values
}

// WriteJSON writes the prediction, the rows of WriteCSV as "nodes", and the features.
func (e *Explanation) WriteJSON(w io.Writer) error {
	columns, attributes := e.measures(), e.attributes()
	if element := slices.IndexFunc(attributes, isElement); element >= 0 {
		columns = append(columns, attributes[element])
	}
	var nodes []map[string]any
	for i, clusters := range e.memberships() {
		nodes = append(nodes, object(columns, i))
		nodes[i]["node"], nodes[i]["attributes"] = e.nodeName(i), object(attributes, i)
		if clusters != nil {
			nodes[i]["clusters"] = clusters
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Graph      string           `json:"graph"`
		Model      string           `json:"model,omitempty"`
		Prediction models.Outcome   `json:"prediction,omitzero"`
		Label      string           `json:"label,omitempty"`
		Nodes      []map[string]any `json:"nodes"`
		Features   []models.Feature `json:"features,omitempty"`
	}{e.Graph.ID, e.Model, e.Outcome, e.Label, nodes, e.Features})
}
