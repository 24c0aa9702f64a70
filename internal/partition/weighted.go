package partition

import "github.com/cgt-go/cgt/data/graph"

// weighted is a graph whose nodes and edges each stand for one or more of the
// input's. Its memory is reused from one graph to the next.
type weighted struct {
	offsets []int32
	edges   []edge
	weight  []int32 // by node
	total   int32   // the sum of weight

	part   []int32 // by node; in a bisection, left or right
	origin []int32 // by node of a subgraph: its number in the whole graph
	coarse []int32 // by node: what it was merged into, once coarsened
}

type edge struct{ to, weight int32 }

func (g *weighted) nodes() int32 { return int32(len(g.weight)) }

func (g *weighted) edgesOf(v int32) []edge { return g.edges[g.offsets[v]:g.offsets[v+1]] }

// reserve makes room for a graph, and leaves it to be filled in.
func (g *weighted) reserve(nodes, edges int) {
	g.offsets, g.edges = resized(g.offsets, nodes+1), resized(g.edges, edges)
	g.weight, g.part = resized(g.weight, nodes), resized(g.part, nodes)
	g.offsets[0] = 0
}

// load makes g the given graph, with every weight 1.
func (g *weighted) load(adj graph.Adjacency) {
	g.reserve(adj.Nodes(), len(adj.Neighbours))
	copy(g.offsets, adj.Offsets)
	for i, u := range adj.Neighbours {
		g.edges[i] = edge{u, 1}
	}
	for v := range g.weight {
		g.weight[v] = 1
	}
	g.total = g.nodes()
	g.becomeWhole()
}

// becomeWhole makes g the graph that its subgraphs' origins refer to.
func (g *weighted) becomeWhole() {
	g.origin = resized(g.origin, len(g.weight))
	for v := range g.nodes() {
		g.origin[v] = v
	}
}

// induce makes g the subgraph on some nodes of parent. local is scratch memory
// by node of parent, zero before and after.
func (g *weighted) induce(parent *weighted, nodes, local []int32) {
	ends := 0
	for i, v := range nodes {
		local[v] = int32(i + 1)
		ends += len(parent.edgesOf(v))
	}
	g.reserve(len(nodes), ends)
	g.origin, g.total = resized(g.origin, len(nodes)), 0
	edges, kept := g.edges, 0
	for i, v := range nodes {
		for _, e := range parent.edgesOf(v) {
			// Writing every edge and keeping only some avoids an unpredictable branch.
			to := local[e.to]
			edges[kept] = edge{to - 1, e.weight}
			kept += int(uint32(-to) >> 31)
		}
		g.offsets[i+1], g.weight[i], g.origin[i] = int32(kept), parent.weight[v], parent.origin[v]
		g.total += parent.weight[v]
	}
	g.edges = edges[:kept]
	for _, v := range nodes {
		local[v] = 0
	}
}

// project gives each node the part of the coarse node that it was merged into.
func (g *weighted) project(coarser *weighted) {
	for v, c := range g.coarse {
		g.part[v] = coarser.part[c]
	}
}

// stack lends graphs in last-in, first-out order, so that each is reused at
// the same depth of a recursion, and so at about the same size.
type stack struct {
	graphs []*weighted
	lent   int
}

func (s *stack) push() *weighted {
	if s.lent == len(s.graphs) {
		s.graphs = append(s.graphs, new(weighted))
	}
	s.lent++
	return s.graphs[s.lent-1]
}

func (s *stack) pop() { s.lent-- }
