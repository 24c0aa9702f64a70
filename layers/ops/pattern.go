package ops

import (
	"fmt"
	"slices"

	"github.com/cgt-go/cgt/internal/kernel"
)

// CSR lists the entries of a sparse matrix by rows: those of row r are in the
// columns Index[Offsets[r]:Offsets[r+1]].
type CSR struct {
	Offsets, Index []int32
}

// AppendRow adds a row with entries in the given columns.
func (c *CSR) AppendRow(columns ...int32) {
	c.Index = append(c.Index, columns...)
	c.Offsets = append(c.Offsets, int32(len(c.Index)))
}

// AppendRows adds the rows of another matrix, moved right by shift columns.
func (c *CSR) AppendRows(offsets, index []int32, shift int) {
	c.Offsets = appendShifted(c.Offsets, offsets[1:], len(c.Index))
	c.Index = appendShifted(c.Index, index, shift)
}

func appendShifted(dst, src []int32, shift int) []int32 {
	n := len(dst)
	dst = slices.Grow(dst, len(src))[:n+len(src)]
	kernel.AddInt32(dst[n:], src, int32(shift))
	return dst
}

// Pattern says where a sparse matrix has entries: a graph's edges, say, or
// which nodes are in which cluster. Values for the entries are a separate
// matrix with one row per entry. A Pattern serves one goroutine at a time.
type Pattern struct {
	rows, cols, entries *Dim
	fill                func(*program, *CSR)

	csr   CSR
	stamp uint64 // of the data that csr was filled for

	transpose, byRow, byColumn *Pattern
	// transposed is set for the result of T, whose entries keep the original's numbers.
	transposed bool
}

// NewPattern returns a rows × cols Pattern. Whenever a run needs it for new
// data, fill appends all its rows to an empty CSR.
func NewPattern(rows, cols, entries *Dim, fill func(*CSR)) *Pattern {
	p := &Pattern{rows: rows, cols: cols, entries: entries}
	p.fill = func(_ *program, c *CSR) {
		fill(c)
		p.validate()
	}
	return p
}

// validate stands between a caller's indices and the assembly that trusts them.
func (p *Pattern) validate() {
	c, largest := &p.csr, uint32(0)
	for _, column := range c.Index {
		largest = max(largest, uint32(column))
	}
	if len(c.Offsets) != p.rows.Size()+1 || len(c.Index) != p.entries.Size() ||
		c.Offsets[0] != 0 || int(c.Offsets[p.rows.Size()]) != len(c.Index) || !slices.IsSorted(c.Offsets) ||
		len(c.Index) > 0 && int(largest) >= p.cols.Size() {
		panic(fmt.Sprintf("the pattern %v must have %d rows and %d entries in columns below %d",
			shape{p.rows, p.cols}, p.rows.Size(), p.entries.Size(), p.cols.Size()))
	}
}

// Entries returns the number of entries.
func (p *Pattern) Entries() *Dim { return p.entries }

// T returns the transpose. Its entries keep their numbers.
func (p *Pattern) T() *Pattern {
	if p.transpose == nil {
		t := &Pattern{rows: p.cols, cols: p.rows, entries: p.entries, transpose: p, transposed: true}
		t.fill = func(run *program, c *CSR) { transpose(c, p.current(run), p.cols.Size()) }
		p.transpose = t
	}
	return p.transpose
}

// Row returns the entries × rows Pattern that picks each entry's row. For a
// graph's adjacency, SpMM(Row(), x) gives each edge its target's features, and
// SpMM(Row().T(), m) sums messages at their targets.
func (p *Pattern) Row() *Pattern {
	if p.transposed {
		return p.transpose.Column()
	}
	if p.byRow == nil {
		p.byRow = p.picker(p.rows, func(dst []int32, c *CSR) {
			for r := range len(c.Offsets) - 1 {
				for e := c.Offsets[r]; e < c.Offsets[r+1]; e++ {
					dst[e] = int32(r)
				}
			}
		})
	}
	return p.byRow
}

// Column returns the entries × columns Pattern that picks each entry's column.
// For a graph's adjacency, that is each edge's source.
func (p *Pattern) Column() *Pattern {
	if p.transposed {
		return p.transpose.Row()
	}
	if p.byColumn == nil {
		p.byColumn = p.picker(p.cols, func(dst []int32, c *CSR) { copy(dst, c.Index) })
	}
	return p.byColumn
}

func (p *Pattern) picker(from *Dim, pick func(dst []int32, c *CSR)) *Pattern {
	return &Pattern{rows: p.entries, cols: from, entries: p.entries, fill: func(run *program, c *CSR) {
		source := p.current(run)
		for e := range resize(&c.Offsets, len(source.Index)+1) {
			c.Offsets[e] = int32(e)
		}
		pick(resize(&c.Index, len(source.Index)), source)
	}}
}

func (p *Pattern) current(run *program) *CSR {
	if p.stamp != run.stamp {
		p.csr = CSR{append(p.csr.Offsets[:0], 0), p.csr.Index[:0]}
		p.fill(run, &p.csr)
		p.stamp = run.stamp
	}
	return &p.csr
}

// transpose is a counting sort of the entries of src by column.
func transpose(dst *CSR, src *CSR, cols int) {
	// next[c+1] moves from the start of column c to its end, which is the start of c+1.
	next := resize(&dst.Offsets, cols+2)
	index := resize(&dst.Index, len(src.Index))
	clear(next)
	for _, c := range src.Index {
		next[c+2]++
	}
	for c := range cols {
		next[c+2] += next[c+1]
	}
	e := int32(0)
	for r, end := range src.Offsets[1:] {
		for ; e < end; e++ {
			slot := &next[src.Index[e]+1]
			index[*slot] = int32(r)
			*slot++
		}
	}
	dst.Offsets = next[:cols+1]
}
