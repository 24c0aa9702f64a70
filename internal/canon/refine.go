package canon

import "slices"

// refine splits cells until the nodes of each have alike edges into every
// cell: the same number, of the same colours. This is colour refinement.
func (c *colouring) refine() {
	for len(c.pending) > 0 {
		last := len(c.pending) - 1
		splitter := c.pending[last]
		c.pending, c.cells[splitter].pending = c.pending[:last], false

		c.keyNeighbours(splitter)
		slices.Sort(c.touched)
		for _, name := range c.touched {
			from := c.cells[name].end - c.cells[name].touched
			c.cells[name].touched = 0
			c.splitByKey(name, from)
		}
		c.trace = mix(c.trace)
	}
}

// keyNeighbours gives each node the summed weight of its edges into the
// splitter, and lists the cells that this may divide.
func (c *colouring) keyNeighbours(splitter int32) {
	c.touched = c.touched[:0]
	c.splitter = append(c.splitter[:0], c.members(splitter)...) // place reorders the members
	for _, v := range c.splitter {
		first, neighbours := int(c.adj.Offsets[v]), c.adj.Of(int(v))
		c.work += 1 + len(neighbours)
		for i, u := range neighbours {
			weight := c.weight(first + i)
			if c.nodes[u].key != 0 {
				c.nodes[u].key += weight
				continue
			}
			name := c.nodes[u].cell
			cell := &c.cells[name]
			if cell.end == name+1 {
				c.trace += mix(weight ^ uint64(name)<<32)
				continue
			}
			if cell.touched == 0 {
				c.touched = append(c.touched, name)
			}
			cell.touched++
			c.nodes[u].key = weight
			c.place(u, cell.end-cell.touched)
		}
	}
}

// weight stands for the colour of an entry of adj.Neighbours. A sum of weights
// identifies a multiset of colours. Its low bits count the edges, so it is never 0.
func (c *colouring) weight(entry int) uint64 {
	if c.edgeColours == nil {
		return 1
	}
	return mix(c.edgeColours[entry])<<countBits | 1
}

// countBits hold any degree up to graph.MaxNodes.
const countBits = 25

// mix scrambles x, one to one.
func mix(x uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio
	x = (x ^ x>>32 + 1) * odd
	x = (x ^ x>>29) * odd
	return x ^ x>>32
}
