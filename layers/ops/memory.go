package ops

import "slices"

// planMemory gives each primitive a buffer, and hands a buffer on to a later
// primitive of the same shape once its last reader has run. The buffer freed
// last is reused first, while it is still in the cache.
func (b *builder) planMemory(order []*Node) {
	// An op of Gorgonia's may return the memory of any of its inputs, so its
	// readers count as readers of theirs.
	owners := map[*Node][]*Node{}
	reads := make([][]*Node, len(order))
	lastRead := map[*Node]int{}
	for step, n := range order {
		for _, child := range b.children(n) {
			for _, owner := range owners[child] {
				if !slices.Contains(reads[step], owner) {
					reads[step] = append(reads[step], owner)
					lastRead[owner] = step
				}
			}
		}
		if _, ours := n.Op().(*op); ours {
			owners[n] = []*Node{n}
		} else {
			owners[n] = reads[step]
		}
	}

	free := map[[2]int][]*Buffer{}
	release := func(step int) {
		for _, owner := range reads[step] {
			if lastRead[owner] == step {
				key := [2]int(owner.Shape())
				free[key] = append(free[key], owner.Op().(*op).memory)
			}
		}
	}
	for step, n := range order {
		o, ours := n.Op().(*op)
		if !ours {
			release(step)
			continue
		}
		if o.inPlace {
			release(step)
		}
		key := [2]int(n.Shape())
		if last := len(free[key]) - 1; last >= 0 {
			o.memory, free[key] = free[key][last], free[key][:last]
		} else {
			o.memory = new(Buffer)
		}
		if !o.inPlace {
			release(step)
		}
	}
}
