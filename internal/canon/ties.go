package canon

const (
	// lookAheadBudget bounds the nodes and edges visited to compare tied nodes.
	// The work is itself canonical, so it runs out alike under any numbering.
	lookAheadBudget = 1 << 18
	// lookAheadNodes is the size beyond which a few trials would use it all up.
	lookAheadNodes = 2048
)

// breakTies splits the cells that refinement left until each holds one node.
// Where a symmetry maps the tied nodes onto each other, any of them may go
// first and the ordered graph is the same. Usually one does, but refinement
// also ties nodes that only look alike nearby, such as a triangle's and a hexagon's.
func (c *colouring) breakTies() {
	budget := lookAheadBudget
	componentsCompared := false
	for name := int32(0); int(name) < len(c.order); {
		switch {
		case c.size(name) == 1:
			name++
		case c.holdsTwins(name):
			// No other node can tell twins apart, so there is nothing to refine.
			for c.size(name) > 1 {
				c.cut(name, c.cells[name].end-1)
			}
		case !componentsCompared:
			c.splitByComponentSize()
			componentsCompared = true
		case !c.splitByLookAhead(name, &budget):
			c.singleOut(c.order[name])
		}
	}
}

// singleOut gives v a cell of its own, and refines.
func (c *colouring) singleOut(v int32) {
	name := c.nodes[v].cell
	last := c.cells[name].end - 1
	c.place(v, last)
	c.cut(name, last)
	c.schedule(last)
	c.refine()
}

// holdsTwins reports whether swapping any two of a cell's nodes is a symmetry.
// After refinement one node answers for all: they are twins if it is joined, in
// one colour, to the whole of every cell that it touches.
func (c *colouring) holdsTwins(name int32) bool {
	v := c.order[name]
	first, neighbours := int(c.adj.Offsets[v]), c.adj.Of(int(v))
	// The weight of v's edges into u's cell is summed in the key of that cell's first node.
	total := func(u int32) *uint64 { return &c.nodes[c.order[c.nodes[u].cell]].key }
	for i, u := range neighbours {
		*total(u) += c.weight(first + i)
	}
	twins := true
	for i, u := range neighbours {
		others := c.size(c.nodes[u].cell)
		if c.nodes[u].cell == name {
			others--
		}
		twins = twins && *total(u) == uint64(others)*c.weight(first+i)
	}
	for _, u := range neighbours {
		*total(u) = 0
	}
	return twins
}

// splitByComponentSize separates the rings of a salt, at any size of graph.
func (c *colouring) splitByComponentSize() {
	for _, root := range c.order {
		if c.nodes[root].key != 0 {
			continue
		}
		component := append(c.candidates[:0], root)
		c.nodes[root].key = 1
		for i := 0; i < len(component); i++ {
			for _, u := range c.adj.Of(int(component[i])) {
				if c.nodes[u].key == 0 {
					component, c.nodes[u].key = append(component, u), 1
				}
			}
		}
		c.candidates = component
		if len(component) == len(c.order) {
			for v := range c.nodes {
				c.nodes[v].key = 0
			}
			return
		}
		for _, v := range component {
			c.nodes[v].key = uint64(len(component))
		}
	}
	for name := int32(0); int(name) < len(c.order); {
		end := c.cells[name].end
		c.splitByKey(name, name)
		name = end
	}
	c.refine()
}

// splitByLookAhead singles out each node of a cell on trial, and splits the
// cell by what refinement then sees. It reports whether the cell came apart.
func (c *colouring) splitByLookAhead(name int32, budget *int) bool {
	if len(c.nodes) > lookAheadNodes || int(c.size(name)) > *budget {
		return false
	}
	c.candidates, c.outcomes = append(c.candidates[:0], c.members(name)...), c.outcomes[:0]
	for _, v := range c.candidates {
		kept := len(c.created)
		c.trace, c.work = 0, 0
		c.singleOut(v)
		c.undo(kept)
		c.outcomes = append(c.outcomes, c.trace)
		if *budget -= c.work; *budget < 0 {
			return false
		}
	}
	for i, v := range c.candidates {
		c.nodes[v].key = c.outcomes[i]
	}
	c.splitByKey(name, name)
	c.refine()
	return int(c.size(name)) < len(c.candidates)
}
