package ops_test

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/cgt-go/cgt/layers/internal/schedule"
	"github.com/cgt-go/cgt/layers/ops"
)

// scene is the sizes and the structure of one run.
type scene struct {
	name    string
	a, b    []int // the first rows of each block in A and in B, then the totals
	width   int
	entries [][2]int // of an A × B pattern, by rows
	parts   []*scene
}

// newScene takes each block's rows in A and in B. A row of the pattern has from
// 0 to 3 entries, in any order and with repeats.
func newScene(name string, blocks ...[2]int) *scene {
	s := &scene{name: name, a: []int{0}, b: []int{0}}
	for i, block := range blocks {
		s.a, s.b, s.width = append(s.a, s.a[i]+block[0]), append(s.b, s.b[i]+block[1]), max(s.width, block[1])
	}
	random := rand.New(rand.NewPCG(1, uint64(len(blocks))))
	for row := range s.rowsA() {
		for range min((row+1)%4, 3*s.rowsB()) {
			s.entries = append(s.entries, [2]int{row, random.IntN(s.rowsB())})
		}
	}
	return s
}

func (s *scene) rowsA() int { return s.a[len(s.a)-1] }
func (s *scene) rowsB() int { return s.b[len(s.b)-1] }

// pairs calls do for each row i of A and j of B in one block, with j's column.
func (s *scene) pairs(do func(i, j, column int)) {
	for block := range len(s.a) - 1 {
		for i := s.a[block]; i < s.a[block+1]; i++ {
			for j := s.b[block]; j < s.b[block+1]; j++ {
				do(i, j, j-s.b[block])
			}
		}
	}
}

// wide is one more than a vector register holds.
const wide = 17

var (
	ragged = newScene("ragged", [2]int{3, 2}, [2]int{0, 1}, [2]int{1, 4}, [2]int{2, 0}, [2]int{5, 1})
	oneRow = newScene("one row", [2]int{1, 1})
	empty  = newScene("empty")
	// large takes the kernels through several of their blocks, and falls into parts.
	large = joined("large",
		newScene("", [2]int{61, wide}, [2]int{0, 2}, [2]int{39, 5}), oneRow, empty, ragged,
		newScene("", slices.Repeat([][2]int{{35, 9}, {1, 0}}, 8)...))
	// scenes follow each other on one program, so that buffers grow and shrink.
	scenes = []*scene{oneRow, ragged, large, ragged, empty, newScene("no rows in A", [2]int{0, 3}), newScene("no rows in B", [2]int{2, 0}), ragged}
)

// joined puts scenes one after another, as a batch does with graphs.
func joined(name string, parts ...*scene) *scene {
	s := newScene(name)
	s.parts = parts
	for _, part := range parts {
		a, b := s.rowsA(), s.rowsB()
		for _, e := range part.entries {
			s.entries = append(s.entries, [2]int{a + e[0], b + e[1]})
		}
		for i := 1; i < len(part.a); i++ {
			s.a, s.b = append(s.a, a+part.a[i]), append(s.b, b+part.b[i])
		}
		s.width = max(s.width, part.width)
	}
	return s
}

// stage holds the live sides and structures, which follow its current scene.
type stage struct {
	*scene
	earlier []*scene // where the scene is a part, those before it
	// dims names the sides: 1; c and k, which are fixed; A and B; E, the
	// pattern's entries; W, the blocks' width; and P, the pairs within runs of A.
	dims    map[byte]*ops.Dim
	pattern *ops.Pattern
	blocks  *ops.Blocks
	square  *ops.Pairs
}

func newStage(c int) *stage {
	s := &stage{scene: ragged}
	s.dims = map[byte]*ops.Dim{
		'1': ops.Fixed(1), 'c': ops.Fixed(c), 'k': ops.Fixed(c + 2),
		'A': ops.Live("A", func() int { return s.rowsA() }),
		'B': ops.Live("B", func() int { return s.rowsB() }),
		'E': ops.Live("E", func() int { return len(s.entries) }),
		'W': ops.Live("W", func() int { return s.width }),
	}
	s.pattern = ops.NewPattern(s.dims['A'], s.dims['B'], s.dims['E'], func(c *ops.CSR) {
		rest := s.entries
		for row := range s.rowsA() {
			var columns []int32
			for ; len(rest) > 0 && rest[0][0] == row; rest = rest[1:] {
				columns = append(columns, int32(rest[0][1]))
			}
			c.AppendRow(columns...)
		}
	})
	s.blocks = &ops.Blocks{
		A: s.dims['A'], B: s.dims['B'], Width: s.dims['W'], Count: ops.Live("blocks", func() int { return len(s.a) - 1 }),
		Start: func(i int) (int, int) { return s.a[i], s.b[i] },
	}
	firstPair := func(run int) int {
		return int(total(run, func(i int) float64 { return float64((s.a[i+1] - s.a[i]) * (s.a[i+1] - s.a[i])) }))
	}
	s.dims['P'] = ops.Live("P", func() int { return firstPair(len(s.a) - 1) })
	s.square = &ops.Pairs{
		Rows: s.dims['A'], Entries: s.dims['P'], Count: s.blocks.Count,
		Start: func(i int) (int, int) { return s.a[i], firstPair(i) },
	}
	return s
}

// load shows a scene, or one of its parts.
func (s *stage) load(whole *scene, part int) {
	if s.scene, s.earlier = whole, nil; part != schedule.Whole {
		s.scene, s.earlier = whole.parts[part], whole.parts[:part]
	}
}

// share returns the elements of m from the first row of the current part.
func (s *stage) share(m matrix, rows *ops.Dim) []float64 {
	current, first := s.scene, 0
	if _, err := strconv.Atoi(rows.String()); err != nil { // the rows are live
		for _, s.scene = range s.earlier {
			first += rows.Size()
		}
	}
	s.scene = current
	return m.Data[first*m.Cols:]
}

// feed returns zeros of a shape such as "Ac".
func (s *stage) feed(g *ops.Graph, shape string) node {
	return g.Fill(s.dims[shape[0]], s.dims[shape[1]], 0)
}
