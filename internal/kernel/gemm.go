package kernel

// Product describes C (M×N) = A (M×K) · B (K×N), then optionally a bias and ReLU.
type Product[T Float] struct {
	M, N, K int

	A          []T // A[i*ARow + k*ACol]
	ARow, ACol int // (K, 1) is plain; (1, M) reads a stored K×M matrix transposed

	B    []T // B[k*BRow + j]
	BRow int

	C    []T // C[i*CRow + j]; overwritten, and apart from the inputs
	CRow int

	Bias []T // nil or N long
	ReLU bool
}

// depthBlock is how much of K is taken at a time, so that the parts of A and B
// in use stay in cache.
const depthBlock = 128

// Gemm computes p. Each element of C is one chain of multiply-adds in the order
// of k, so its bits do not depend on M or on how the rows are split over calls.
func Gemm[T Float](p Product[T]) {
	need(holds(len(p.A), p.M, p.ARow, p.K, p.ACol) &&
		holds(len(p.B), p.K, p.BRow, p.N, 1) &&
		holds(len(p.C), p.M, p.CRow, p.N, 1) && (p.CRow >= p.N || p.M <= 1) &&
		(p.Bias == nil || len(p.Bias) == p.N))
	if p.M == 0 || p.N == 0 {
		return
	}
	if useSIMD[T](p.K) {
		p.inPanels()
	} else {
		p.portable()
	}
}

func (p *Product[T]) portable() {
	for i := range p.M {
		row := p.C[i*p.CRow:][:p.N]
		clear(row)
		copy(row, p.Bias)
	}
	for k := 0; k < p.K; k += depthBlock {
		depth := min(depthBlock, p.K-k)
		for i := 0; i < p.M; i += 2 {
			p.addRowPair(i, min(i+1, p.M-1), k, depth)
		}
	}
	if p.ReLU {
		for i := range p.M {
			row := p.C[i*p.CRow:][:p.N]
			ReLU(row, row)
		}
	}
}

// addRowPair adds depth terms, from k on, to rows i0 and i1 of C. A last odd
// row is paired with itself, so that it is rounded like any other.
func (p *Product[T]) addRowPair(i0, i1, k, depth int) {
	var pairs [depthBlock][2]T
	a := pairs[:depth]
	for d := range a {
		a[d] = [2]T{p.A[i0*p.ARow+(k+d)*p.ACol], p.A[i1*p.ARow+(k+d)*p.ACol]}
	}
	b, c0, c1 := p.B[k*p.BRow:], p.C[i0*p.CRow:][:p.N], p.C[i1*p.CRow:][:p.N]
	j := 0
	for ; j+4 <= p.N; j += 4 {
		addTile((*[4]T)(c0[j:]), (*[4]T)(c1[j:]), a, b[j:], p.BRow)
	}
	for ; j < p.N; j++ {
		s0, s1 := c0[j], c1[j]
		for d := range a {
			v := b[d*p.BRow+j]
			s0 += a[d][0] * v
			s1 += a[d][1] * v
		}
		c0[j], c1[j] = s0, s1
	}
}

// addTile keeps a 2×4 tile of C in registers.
func addTile[T Float](c0, c1 *[4]T, a [][2]T, b []T, bRow int) {
	s00, s01, s02, s03 := c0[0], c0[1], c0[2], c0[3]
	s10, s11, s12, s13 := c1[0], c1[1], c1[2], c1[3]
	at := 0
	for d := range a {
		a0, a1, v := a[d][0], a[d][1], b[at:at+4:at+4]
		s00 += a0 * v[0]
		s10 += a1 * v[0]
		s01 += a0 * v[1]
		s11 += a1 * v[1]
		s02 += a0 * v[2]
		s12 += a1 * v[2]
		s03 += a0 * v[3]
		s13 += a1 * v[3]
		at += bRow
	}
	c0[0], c0[1], c0[2], c0[3] = s00, s01, s02, s03
	c1[0], c1[1], c1[2], c1[3] = s10, s11, s12, s13
}
