package models

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

// maxMapEntries bounds nodes × clusters in an attention map: 128 MiB in float32.
const maxMapEntries = 1 << 25

// AttentionMap is what one head of one block attends to in a graph.
type AttentionMap struct {
	// Member counts from 0, and Layer is the attention's scope, such as block1/map1.
	Member int
	Layer  string
	// Clusters lists the nodes of each cluster, and Weights[i][t] is the weight of
	// node t in the output of cluster i. Nodes have the graph's own numbers.
	Clusters [][]int32
	Weights  [][]float64
}

// AttentionMaps returns the map of every Node-to-Cluster Attention of every member.
func (m *Model) AttentionMaps(g *graph.Graph) ([]AttentionMap, error) {
	if g == nil {
		return nil, errors.New("the graph is nil")
	}
	structure, err := data.Prepare(g, m.blueprint.Schema, m.settings)
	if err != nil {
		return nil, err
	}
	clusters := structure.Clusters()
	if err := checkMapSize(g.Nodes, len(clusters)); err != nil {
		return nil, err
	}
	var maps []AttentionMap
	for i, member := range m.members {
		var kept []*exposure
		err := m.runOnce(member, structure, func(s *layers.Scope, b *layers.Batch) {
			b.Explain(s.Constant(1))
			outputs, _ := m.blueprint.Forward(s, b)
			s.Keep(outputs, new(ops.Matrix[float64])) // a model may have no map
			kept = keepExposed(s, func(x *layers.Node) *layers.Node { return x }, layers.AttentionMap)
		})
		if err != nil {
			return nil, err
		}
		for _, k := range kept {
			weights := make([][]float64, len(clusters))
			for cluster := range weights {
				weights[cluster] = make([]float64, g.Nodes)
				for row, node := range structure.Order {
					weights[cluster][node] = k.Row(row)[cluster]
				}
			}
			maps = append(maps, AttentionMap{i, path.Dir(k.name), clusters, weights})
		}
	}
	return maps, nil
}

func checkMapSize(nodes, clusters int) error {
	if nodes*clusters > maxMapEntries {
		return fmt.Errorf("%d nodes × %d clusters are more than the limit of %d", nodes, clusters, maxMapEntries)
	}
	return nil
}

// runOnce runs an expression of a member's on one graph.
func (m *Model) runOnce(member Member, structure *data.Structure, build func(*layers.Scope, *layers.Batch)) error {
	network, err := layers.NewNetwork(member.Parameters, member.Featuriser.Layout(m.settings), layers.Evaluation, build)
	if err != nil {
		return err
	}
	return network.Run([]*data.Sample{member.Featuriser.Encode(structure, m.settings)}, ops.RunOptions{})
}

// exposure receives something that a layer exposes.
type exposure struct {
	name string
	ops.Matrix[float64]
}

// keepExposed keeps a function of each exposed result of the given kinds.
func keepExposed(s *layers.Scope, f func(*layers.Node) *layers.Node, kinds ...string) (kept []*exposure) {
	for _, exposed := range s.Exposed() {
		if slices.Contains(kinds, path.Base(exposed.Name)) {
			kept = append(kept, &exposure{name: exposed.Name})
			s.Keep(f(exposed.Node), &kept[len(kept)-1].Matrix)
		}
	}
	return kept
}
