package canon

// lookAheadBudget bounds the nodes and edges visited to compare tied nodes.
// Work done is itself canonical, so the budget runs out at the same point
// under any numbering.
const lookAheadBudget = 1 << 17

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
	name := c.cellOf[v]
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
	total := c.key // borrowed, and indexed by cell
	for i, u := range neighbours {
		total[c.cellOf[u]] += c.weight(first + i)
	}
	twins := true
	for i, u := range neighbours {
		others := c.size(c.cellOf[u])
		if c.cellOf[u] == name {
			others--
		}
		twins = twins && total[c.cellOf[u]] == uint64(others)*c.weight(first+i)
	}
	for _, u := range neighbours {
		total[c.cellOf[u]] = 0
	}
	return twins
}

// splitByComponentSize separates the rings of a salt, at any size of graph.
func (c *colouring) splitByComponentSize() {
	for _, root := range c.order {
		if c.key[root] != 0 {
			continue
		}
		component := append(c.candidates[:0], root)
		c.key[root] = 1
		for i := 0; i < len(component); i++ {
			for _, u := range c.adj.Of(int(component[i])) {
				if c.key[u] == 0 {
					component, c.key[u] = append(component, u), 1
				}
			}
		}
		c.candidates = component
		if len(component) == len(c.order) {
			clear(c.key)
			return
		}
		for _, v := range component {
			c.key[v] = uint64(len(component))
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
	if len(c.adj.Neighbours) > 2*lookAheadBudget || int(c.size(name)) > *budget {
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
		c.key[v] = c.outcomes[i]
	}
	c.splitByKey(name, name)
	c.refine()
	return int(c.size(name)) < len(c.candidates)
}
