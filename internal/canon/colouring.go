package canon

import (
	"cmp"
	"slices"

	"github.com/cgt-go/cgt/data/graph"
)

// colouring is an ordered partition of the nodes into cells, each a run of
// nodes that nothing has told apart yet. A cell is named by its first position.
// Names, unlike the order inside a cell, never depend on the input's numbering.
type colouring struct {
	adj         graph.Adjacency
	edgeColours []uint64

	order []int32 // by position: the node there
	nodes []node  // by number
	cells []cell  // by name

	pending []int32 // cells whose neighbours have yet to be split by them
	created []int32 // cells in order of creation, so that splits can be undone
	trace   uint64  // a hash of all that refinement has seen
	work    int     // nodes and edges visited

	splitter, touched, candidates []int32
	keyed                         []keyedNode
	outcomes                      []uint64
}

type node struct {
	position, cell int32
	key            uint64 // what its cell is about to be split by, else 0
}

type cell struct {
	end     int32 // the position after its last
	touched int32 // how many of its nodes, gathered at its end, have a key
	pending bool
}

type keyedNode struct {
	key  uint64
	node int32
}

// reset puts all nodes in one pending cell.
func (c *colouring) reset(adj graph.Adjacency, edgeColours []uint64) {
	n := adj.Nodes()
	c.adj, c.edgeColours = adj, edgeColours
	c.order, c.nodes, c.cells = zeroed(c.order, n), zeroed(c.nodes, n), zeroed(c.cells, n)
	c.created = slices.Grow(c.created[:0], n)
	for v := range int32(n) {
		c.order[v], c.nodes[v].position = v, v
	}
	c.cells[0].end = int32(n)
	c.schedule(0)
}

func (c *colouring) size(name int32) int32 { return c.cells[name].end - name }

func (c *colouring) members(name int32) []int32 { return c.order[name:c.cells[name].end] }

func (c *colouring) schedule(name int32) {
	if !c.cells[name].pending {
		c.cells[name].pending = true
		c.pending = append(c.pending, name)
	}
}

// place moves v to a position in its own cell.
func (c *colouring) place(v, position int32) {
	other, vacated := c.order[position], c.nodes[v].position
	c.order[vacated], c.nodes[other].position = other, vacated
	c.order[position], c.nodes[v].position = v, position
}

// cut makes a new cell of the named cell's nodes from a position on.
func (c *colouring) cut(name, from int32) {
	c.cells[from].end, c.cells[name].end = c.cells[name].end, from
	for _, v := range c.members(from) {
		c.nodes[v].cell = from
	}
	c.created = append(c.created, from)
}

// undo merges cells until only the first kept cuts are left.
func (c *colouring) undo(kept int) {
	for _, name := range slices.Backward(c.created[kept:]) {
		parent := c.nodes[c.order[name-1]].cell
		for _, v := range c.members(name) {
			c.nodes[v].cell = parent
		}
		c.cells[parent].end = c.cells[name].end
	}
	c.created = c.created[:kept]
}

// splitByKey divides a cell into the nodes before a position, which it never
// visits, and one cell for each key among the rest. It clears those keys.
func (c *colouring) splitByKey(name, from int32) {
	end := c.cells[name].end
	c.sortByKey(from, end)
	var key uint64
	for i := end - 1; i >= from; i-- {
		key, c.nodes[c.order[i]].key = c.nodes[c.order[i]].key, 0
		if i == from || c.nodes[c.order[i-1]].key != key {
			c.trace += mix(key ^ uint64(i)<<32)
			if i > name {
				c.cut(name, i)
			}
		}
	}
	if c.cells[name].end < end {
		c.schedulePieces(name, end)
	}
}

// schedulePieces follows the split of a cell. If the whole has already served
// as a splitter, one piece's effect follows from the others'. Leaving out the
// largest is Hopcroft's trick: each node then serves only log n times.
func (c *colouring) schedulePieces(name, end int32) {
	spared := name
	if !c.cells[name].pending {
		for piece := name; piece < end; piece = c.cells[piece].end {
			if c.size(piece) > c.size(spared) {
				spared = piece
			}
		}
	}
	for piece := name; piece < end; piece = c.cells[piece].end {
		if piece != spared {
			c.schedule(piece)
		}
	}
}

func (c *colouring) sortByKey(from, end int32) {
	nodes := c.order[from:end]
	if slices.IsSortedFunc(nodes, func(u, v int32) int { return cmp.Compare(c.nodes[u].key, c.nodes[v].key) }) {
		return
	}
	c.keyed = slices.Grow(c.keyed[:0], len(nodes))
	for _, v := range nodes {
		c.keyed = append(c.keyed, keyedNode{c.nodes[v].key, v})
	}
	slices.SortFunc(c.keyed, func(a, b keyedNode) int { return cmp.Compare(a.key, b.key) })
	for i, k := range c.keyed {
		nodes[i], c.nodes[k.node].position = k.node, from+int32(i)
	}
}

// zeroed returns n zeros, in s's memory if that is enough.
func zeroed[T any](s []T, n int) []T { return append(s[:0], make([]T, n)...) }
