package tu

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/input"
)

// maxEmptyGraphs bounds the ids that the indicator may skip where no file of
// labels says how many graphs there are.
const maxEmptyGraphs = 100_000

// node places one of the dataset's nodes, with both numbers from 0.
type node struct{ graph, number int32 }

// part is what belongs to one graph.
type part struct {
	// nodeRows and edgeRows are its rows in the dataset's features.
	nodeRows, edgeRows []int32
	// packedEdges holds each end as a varint, which takes a quarter of the
	// memory of a graph.Edge in small graphs.
	packedEdges []byte
	edgeCount   int
	// err is the first fault in its rows.
	err error
}

// unpackEdges overwrites edges, where it has room.
func (p part) unpackEdges(edges []graph.Edge) []graph.Edge {
	edges, packed := slices.Grow(edges[:0], p.edgeCount)[:p.edgeCount], p.packedEdges
	for i := range edges {
		for end := range 2 {
			number, size := binary.Uvarint(packed)
			edges[i][end], packed = int32(number), packed[size:]
		}
	}
	return edges
}

// readNodes reads the indicator, whose line i names the graph of node i.
func (r *reader) readNodes() error {
	var id [1]int
	var count, countLine int
	err := r.folder.Each(r.ctx, r.stem+indicatorFile, func(row *input.Rows) {
		switch row.Ints(id[:]); {
		case id[0] < 1:
			row.Fail("graph %d does not exist: graphs are numbered from 1", id[0])
		case r.labelFile != "" && id[0] > len(r.targets):
			row.Fail("graph %d does not exist: %s has %d graphs", id[0], r.labelFile, len(r.targets))
		case len(r.nodes) == maxRows:
			row.Fail("more than the limit of %d nodes in a dataset", maxRows)
		case id[0] > count:
			count, countLine = id[0], row.Line
		}
		r.nodes = append(r.nodes, node{graph: int32(id[0] - 1)})
	})
	if err != nil {
		return err
	}
	if r.labelFile != "" {
		count = len(r.targets)
	} else if count > len(r.nodes)+maxEmptyGraphs {
		return fmt.Errorf("%s:%d: graph %d among only %d nodes: graphs are numbered 1, 2, 3 and so on", r.folder.Path(r.stem+indicatorFile), countLine, count, len(r.nodes))
	}
	r.graphs = make([]part, count)
	for i, n := range r.nodes {
		p := &r.graphs[n.graph]
		r.nodes[i].number = int32(len(p.nodeRows))
		p.nodeRows = append(p.nodeRows, int32(i))
	}
	return nil
}

// maxRows bounds a dataset's nodes and its edges, so that they fit an int32.
const maxRows = 2_000_000_000

// readEdges hands each edge to its graph. They may come in any order.
func (r *reader) readEdges() error {
	hasFeatures := r.folder.Has(r.stem+"_edge"+attributesFile) || r.folder.Has(r.stem+"_edge"+labelsFile)
	return r.folder.Each(r.ctx, r.stem+edgesFile, func(row *input.Rows) {
		from, to := r.readEnds(row)
		if row.Err() != nil {
			return
		}
		p := &r.graphs[from.graph]
		switch {
		case p.edgeCount == graph.MaxEdges:
			row.Fail("more than the limit of %d edges in a graph", graph.MaxEdges)
		case r.edgeCount == maxRows:
			row.Fail("more than the limit of %d edges in a dataset", maxRows)
		}
		p.packedEdges = binary.AppendUvarint(binary.AppendUvarint(p.packedEdges, uint64(from.number)), uint64(to.number))
		if hasFeatures {
			p.edgeRows, r.edgeGraphs = append(p.edgeRows, int32(r.edgeCount)), append(r.edgeGraphs, from.graph)
		}
		p.edgeCount++
		r.edgeCount++
	})
}

// readEnds returns the nodes of the current edge. Where its fault is blamed on
// a graph, one of that graph's nodes stands in for both.
func (r *reader) readEnds(row *input.Rows) (from, to node) {
	const absent = "node %d does not exist: %s has %d nodes, numbered from 1"
	var ends [2]int
	row.Ints(ends[:])
	switch low, high := min(ends[0], ends[1]), max(ends[0], ends[1]); {
	case low < 1 || low > len(r.nodes):
		// No graph can take the blame: a file that counts from 0 spoils them all.
		row.Fail(absent, low, r.file(indicatorFile), len(r.nodes))
		return from, to
	case high > len(r.nodes):
		from = r.nodes[low-1]
		row.Fail(absent, high, r.file(indicatorFile), len(r.nodes))
		r.blame(row, from.graph)
		return from, from
	}
	if from, to = r.nodes[ends[0]-1], r.nodes[ends[1]-1]; from.graph != to.graph {
		row.Fail("the edge joins two graphs: node %d is in graph %d, and node %d in graph %d", ends[0], from.graph+1, ends[1], to.graph+1)
		r.blame(row, from.graph, to.graph)
		return from, from
	}
	return from, to
}
