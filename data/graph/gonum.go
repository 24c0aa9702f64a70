package graph

import (
	"slices"
	"strconv"

	gonum "gonum.org/v1/gonum/graph"
)

// FromGonum copies a gonum graph. Nodes are numbered by ascending ID, and
// NodeIDs holds those IDs. An undirected edge is listed once and a directed one
// as it points. A weighted graph gets the numeric edge feature "weight".
func FromGonum(g gonum.Graph) *Graph {
	ids := sortedIDs(g.Nodes())
	out := &Graph{Nodes: len(ids), NodeIDs: make([]string, len(ids))}
	_, undirected := g.(gonum.Undirected)
	for from, id := range ids {
		out.NodeIDs[from] = strconv.FormatInt(id, 10)
		for _, neighbour := range sortedIDs(g.From(id)) {
			if to, _ := slices.BinarySearch(ids, neighbour); !undirected || from <= to {
				out.Edges = append(out.Edges, Edge{int32(from), int32(to)})
			}
		}
	}
	if weighted, ok := g.(gonum.Weighted); ok {
		weights := make([]float64, len(out.Edges))
		for i, e := range out.Edges {
			weights[i] = weighted.WeightedEdge(ids[e[0]], ids[e[1]]).Weight()
		}
		out.EdgeFeatures = []Column{{Name: "weight", Numbers: weights}}
	}
	return out
}

func sortedIDs(nodes gonum.Nodes) []int64 {
	var ids []int64
	for nodes.Next() {
		ids = append(ids, nodes.Node().ID())
	}
	slices.Sort(ids)
	return ids
}
