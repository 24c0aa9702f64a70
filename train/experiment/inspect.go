package experiment

import (
	"context"
	"fmt"
	"slices"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/internal/parallel"
	"github.com/cgt-go/cgt/internal/partition"
	"github.com/cgt-go/cgt/models"
)

// Inspection describes a dataset and its clusters. Means are over graphs.
type Inspection struct {
	Name   string `json:"name"`
	Format string `json:"format"`
	Graphs int    `json:"graphs"`
	// Nodes and Edges are totals. An undirected edge counts once.
	Nodes        int `json:"nodes"`
	Edges        int `json:"edges"`
	LargestGraph int `json:"largest_graph"`
	// Features counts a node's numbers and one-hot columns, before any encoding
	// is appended. Columns lists what they are made from.
	Features int         `json:"features"`
	Columns  data.Schema `json:"columns"`
	// Task is empty where the data has no labels, and Classes counts the labels
	// of a single classification target.
	Task    string         `json:"task"`
	Classes map[string]int `json:"classes,omitempty"`

	MeanClusters    float64 `json:"mean_clusters"`
	MeanClusterSize float64 `json:"mean_cluster_size"`
	// MeanEdgeCut counts the edges between parts.
	MeanEdgeCut float64 `json:"mean_edge_cut"`
	// MeanBalance is the largest part's size over ⌈nodes/parts⌉.
	MeanBalance float64  `json:"mean_balance"`
	Warnings    []string `json:"warnings"`
}

// Inspect reads and partitions the data as training would. It needs no labels.
func Inspect(ctx context.Context, r Request, threads int) (*Inspection, error) {
	dataset, c, err := r.load(ctx, len(r.Targets) == 0)
	if err != nil {
		return nil, err
	}
	columns := c.Settings
	columns.EdgeFeatures = true
	in := &Inspection{
		Name: dataset.Name, Format: dataset.Format, Graphs: len(dataset.Graphs),
		Columns: data.NewSchema(dataset.Graphs, columns), Warnings: append([]string{}, dataset.Warnings...),
	}
	in.describeLabels(dataset, c.Task)

	schema, structures := data.NewSchema(dataset.Graphs, c.Settings), make([]*data.Structure, in.Graphs)
	err = parallel.For(ctx, in.Graphs, threads, func(i int) (err error) {
		if structures[i], err = data.Prepare(dataset.Graphs[i], schema, c.Settings); err != nil {
			return fmt.Errorf("graph %q: %w", dataset.Graphs[i].ID, err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	in.Features = data.FitFeaturiser(structures, schema, c.Settings).NodeFeatures()
	for _, s := range structures {
		in.add(s)
	}
	return in, nil
}

func (in *Inspection) describeLabels(dataset *data.Dataset, setting string) {
	if len(dataset.Targets) == 0 {
		return
	}
	task, err := models.InferTask(dataset, setting)
	if err != nil {
		in.Warnings = append(in.Warnings, err.Error())
		return
	}
	in.Task = task.String()
	if task.Regression() || len(task.Targets) > 1 {
		return
	}
	in.Classes = map[string]int{}
	for _, g := range dataset.Graphs {
		if truth, _ := task.Encode(g.Targets); truth[0] >= 0 {
			in.Classes[task.Targets[0].Classes[int(truth[0])]]++
		}
	}
}

func (in *Inspection) add(s *data.Structure) {
	nodes, graphs := s.Adjacency.Nodes(), float64(in.Graphs)
	in.Nodes += nodes
	in.Edges += s.Adjacency.Edges()
	in.LargestGraph = max(in.LargestGraph, nodes)
	c := s.Clustering
	if c == nil {
		return
	}
	sizes := make([]int, slices.Max(c.Parts)+1)
	for _, part := range c.Parts {
		sizes[part]++
	}
	in.MeanClusters += float64(c.Count()) / graphs
	in.MeanClusterSize += float64(len(c.Members)) / float64(c.Count()) / graphs
	in.MeanEdgeCut += float64(partition.EdgeCut(s.Adjacency, c.Parts)) / graphs
	in.MeanBalance += float64(slices.Max(sizes)) / float64((nodes+c.Count()-1)/c.Count()) / graphs
}
