package data

import (
	"math"
	"slices"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/encoding"
	"github.com/cgt-go/cgt/internal/canon"
)

// Structure is all that can be worked out about a graph without fitting
// anything to training data, so the folds of a cross-validation share it.
//
// Its nodes are in canonical order. Everything in it therefore depends on the
// graph alone, and not on how the user numbered the nodes.
type Structure struct {
	// Order gives each node's number in the user's graph.
	Order     []int32
	Adjacency graph.Adjacency
	// Walks is the random-walk encoding, nodes × Settings.RWSE, and
	// Eigenvectors the Laplacian one, nodes × Settings.LapPE.
	Walks, Eigenvectors []float64
	// Clustering is nil where the settings ask for no clusters.
	Clustering *Clustering

	nodeColumns, edgeColumns []graph.Column // in the schema's order and the user's numbering
	edgeRows                 []int32        // the row of edgeColumns for each entry of Adjacency
}

// Prepare orders, encodes and partitions a graph.
func Prepare(g *graph.Graph, schema Schema, settings Settings) (*Structure, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	if g.Nodes == 0 {
		return nil, graph.ErrNoNodes
	}
	s := &Structure{}
	var err error
	if s.nodeColumns, err = align("node", schema.Nodes, g.NodeFeatures, g.Nodes); err != nil {
		return nil, err
	}
	if len(schema.Edges) > 0 {
		g, _ = g.Simple()
		if s.edgeColumns, err = align("edge", schema.Edges, g.EdgeFeatures, len(g.Edges)); err != nil {
			return nil, err
		}
	}
	s.order(g)
	// Before the encodings, so that a refusal does not wait for them.
	if settings.clustered() {
		if s.Clustering, err = s.Cluster(settings, 0, 0); err != nil {
			return nil, err
		}
	}
	s.Walks = encoding.RandomWalk(s.Adjacency, settings.RWSE)
	if settings.LapPE > 0 {
		if s.Eigenvectors, err = encoding.Laplacian(s.Adjacency, settings.LapPE); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Structure) order(g *graph.Graph) {
	adjacency := graph.NewAdjacency(g.Nodes, g.Edges)
	var edgeColours []uint64
	if len(s.edgeColumns) > 0 {
		byRow := colours(s.edgeColumns, len(g.Edges))
		edgeColours = make([]uint64, len(adjacency.Neighbours))
		for entry, row := range entryRows(adjacency, g.Edges, nil) {
			edgeColours[entry] = byRow[row]
		}
	}
	s.Order = canon.Order(adjacency, colours(s.nodeColumns, g.Nodes), edgeColours)
	s.Adjacency = adjacency.Renumber(s.Order)
	if len(s.edgeColumns) > 0 {
		position := make([]int32, g.Nodes)
		for i, old := range s.Order {
			position[old] = int32(i)
		}
		s.edgeRows = entryRows(s.Adjacency, g.Edges, position)
	}
}

// entryRows returns the index in edges of each entry of the adjacency, in which
// node i of edges has the number position[i], or i where position is nil.
func entryRows(adjacency graph.Adjacency, edges []graph.Edge, position []int32) []int32 {
	rows := make([]int32, len(adjacency.Neighbours))
	for row, e := range edges {
		if position != nil {
			e = graph.Edge{position[e[0]], position[e[1]]}
		}
		for end, u := range e {
			at, _ := slices.BinarySearch(adjacency.Of(int(u)), e[1-end])
			rows[int(adjacency.Offsets[u])+at] = int32(row)
		}
	}
	return rows
}

// colours hashes each row of the columns. Saved models depend on this hash,
// through the canonical order, so it must never change.
func colours(columns []graph.Column, rows int) []uint64 {
	if len(columns) == 0 {
		return nil
	}
	mix := func(h, v uint64) uint64 {
		h = (h ^ v) * 0x9e3779b97f4a7c15
		return h ^ h>>29
	}
	hashes := make([]uint64, rows)
	for _, c := range columns {
		for i, x := range c.Numbers {
			// Rounded, so that a file written in single precision gives the same order.
			bits := math.Float32bits(float32(x))
			if math.IsNaN(x) {
				bits = math.MaxUint32
			} else if float32(x) == 0 { // also −0
				bits = 0
			}
			hashes[i] = mix(hashes[i]+1, uint64(bits))
		}
		for i, text := range c.Categories {
			h := mix(hashes[i]+1, uint64(len(text)))
			for _, b := range []byte(text) {
				h = mix(h, uint64(b))
			}
			hashes[i] = h
		}
	}
	return hashes
}
