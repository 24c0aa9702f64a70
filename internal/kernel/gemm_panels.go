package kernel

import "unsafe"

const (
	// A panel is the columns of B and C that the assembly holds in registers.
	panelVectors = 4
	widestPanel  = panelVectors * 16

	// rowBlock rows of A stay in the second-level cache while the panels pass.
	// Every height of tile divides it.
	rowBlock = 480

	// packFrom is the number of rows from which it pays to copy a panel of B.
	packFrom = 48

	floatBytes = 4
)

var zeroRow [widestPanel]float32

// inPanels runs the assembly over blocks of p that fit the caches.
func (p *Product[T]) inPanels() {
	if p.N == 1 && p.ARow == 1 && p.CRow == 1 && p.Bias == nil {
		// A column would fill one lane of each vector. Its transpose fills them all.
		*p = Product[T]{M: 1, N: p.M, K: p.K, A: p.B, ACol: p.BRow, B: p.A, BRow: p.ACol, C: p.C, ReLU: p.ReLU}
	}
	if width := panelVectors * active.lanes(); p.M >= packFrom && p.N >= width && p.BRow > width {
		p.packed()
	} else {
		p.blocks(nil)
	}
}

// packed provides room for a contiguous copy of a panel of B. In place, rows a
// power of two apart would compete for a few sets of the cache.
//
//go:noinline
func (p *Product[T]) packed() {
	const lineBytes = 64
	var room [depthBlock*widestPanel + lineBytes/floatBytes]T
	p.blocks(room[-uintptr(unsafe.Pointer(&room))%lineBytes/floatBytes:])
}

func (p *Product[T]) blocks(room []T) {
	fullWidth := panelVectors * active.lanes()
	for i := 0; i < p.M; i += rowBlock {
		rows := min(rowBlock, p.M-i)
		for k := 0; k < p.K; k += depthBlock {
			depth := min(depthBlock, p.K-k)
			for j := 0; j < p.N; j += fullWidth {
				width := min(fullWidth, p.N-j)
				a, c := p.A[i*p.ARow+k*p.ACol:], p.C[i*p.CRow+j:]
				b, bRow := p.B[k*p.BRow+j:], p.BRow
				if room != nil && width == fullWidth {
					packPanelSIMD(room, b, depth, bRow)
					b, bRow = room, width
				}
				start, startRow := c, p.CRow
				if k == 0 {
					start, startRow = p.firstTerms(j), 0
				}
				gemmPanelSIMD(c, a, b, start, rows, width, depth,
					p.CRow*floatBytes, p.ARow*floatBytes, p.ACol*floatBytes, bRow*floatBytes, startRow*floatBytes,
					p.ReLU && k+depth == p.K)
			}
		}
	}
}

// firstTerms is where the sums of the panel at column j start from.
func (p *Product[T]) firstTerms(j int) []T {
	if p.Bias != nil {
		return p.Bias[j:]
	}
	return (*[widestPanel]T)(unsafe.Pointer(&zeroRow))[:]
}
