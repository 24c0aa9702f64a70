package partition

// queue holds nodes by their gain. Of equal gains the latest set comes first,
// which makes a run of moves follow on from each other.
type queue struct {
	entries []entry // a max-heap, unless flat
	index   []int32 // by node: its place in entries counting from 1, or 0
	clock   uint32
	// A flat queue is searched instead of kept in order. That is faster where
	// there are few entries, or where every move changes most of them.
	flat bool
}

type entry struct {
	priority int64
	node     int32
}

func (q *queue) reset(nodes int32, flat bool) {
	q.entries, q.index = resized(q.entries, int(nodes))[:0], zeroed(q.index, int(nodes))
	q.clock, q.flat = 0, flat
}

// set adds v, or changes its gain.
func (q *queue) set(v, gain int32) {
	q.clock++
	e, i := entry{int64(gain)<<32 | int64(q.clock), v}, q.index[v]-1
	if i == none {
		i = int32(len(q.entries))
		q.entries, q.index[v] = append(q.entries, e), i+1
	}
	q.entries[i] = e
	if !q.flat {
		q.sift(i)
	}
}

// best returns the node with the highest gain, or none.
func (q *queue) best() int32 {
	if len(q.entries) == 0 {
		return none
	}
	top := q.entries[0]
	if q.flat {
		for _, e := range q.entries[1:] {
			if e.priority > top.priority {
				top = e
			}
		}
	}
	return top.node
}

// remove takes v out, if it is there.
func (q *queue) remove(v int32) {
	i, last := q.index[v]-1, int32(len(q.entries)-1)
	if i == none {
		return
	}
	q.put(i, q.entries[last])
	q.entries, q.index[v] = q.entries[:last], 0
	if !q.flat && i < last {
		q.sift(i)
	}
}

func (q *queue) put(i int32, e entry) { q.entries[i], q.index[e.node] = e, i+1 }

// sift restores the heap after entry i has changed.
func (q *queue) sift(i int32) {
	entries, e := q.entries, q.entries[i]
	for parent := (i - 1) / 2; i > 0 && entries[parent].priority < e.priority; parent = (i - 1) / 2 {
		q.put(i, entries[parent])
		i = parent
	}
	for child := 2*i + 1; int(child) < len(entries); child = 2*i + 1 {
		if int(child+1) < len(entries) && entries[child+1].priority > entries[child].priority {
			child++
		}
		if entries[child].priority <= e.priority {
			break
		}
		q.put(i, entries[child])
		i = child
	}
	q.put(i, e)
}
