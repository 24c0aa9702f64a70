package ops

import (
	"fmt"
	"slices"
	"strings"

	"gorgonia.org/gorgonia"
)

// Stock takes the results of one of Gorgonia's own functions, and reports its
// error under the layer's name:
//
//	y := g.Stock(gorgonia.Softplus(x))
//
// Elementwise ops work on any matrix, and so does Concat by columns. Ops that
// use a row count work on parameters only, and Compile refuses them elsewhere.
func (g *Graph) Stock(n *Node, err error) *Node {
	if err != nil {
		return g.Failf("%w", g.readable(err))
	}
	g.checkStock(n)
	return n
}

// replacements names the primitive to use in place of an op of Gorgonia's.
var replacements = map[string]string{
	"linAlgBinOp": "MatMul or Linear",
	"sumOp":       "Sum, SumRows, SumColumns or SpMM",
	"maxOp":       "Max",
	"sizeOp":      "Add, Mul or Div, which broadcast, and Sum or SpMM for a mean",
	"repeatOp":    "Add, Mul or Div, which broadcast",
	"reshapeOp":   "Reshape, or Add, Mul or Div, which broadcast",
	"sliceOp":     "Columns or SpMM",
	"transposeOp": "MatMulNT or MatMulTN",
	"softmaxOp":   "Softmax or LogSoftmax",
	"dropoutOp":   "Mul by a Mask",
	"byIndicesOp": "SpMM",
}

// checkStock refuses an op of Gorgonia's that would go wrong here.
func (g *Graph) checkStock(n *Node) {
	if _, ours := n.Op().(*op); ours || n.Op() == nil {
		return
	}
	kind, children := stockKind(n), g.children(n)
	live := isLive(n) || slices.ContainsFunc(children, isLive)
	switch {
	case kind == "elemUnaryOp" && n.Op().String() == "invSqrt":
		g.Failf("Gorgonia's InverseSqrt has a wrong gradient: use Rsqrt")
	case kind == "elemUnaryOp" || kind == "elemBinOp":
	case kind == "concatOp" && n.Shape()[0] == children[0].Shape()[0] && n.Shape()[1] < firstTag:
	case live && replacements[kind] == "":
		g.Failf("Gorgonia's %s cannot follow the size of a batch: write it as a Primitive", kind)
	case live:
		g.Failf("Gorgonia's %s cannot follow the size of a batch: use %s", kind, replacements[kind])
	case slices.Contains([]string{"reshapeOp", "softmaxOp", "dropoutOp", "byIndicesOp"}, kind):
		g.Failf("Gorgonia's %s gives wrong results in some graphs: use %s", kind, replacements[kind])
	}
}

func stockKind(n *Node) string {
	_, kind, _ := strings.Cut(fmt.Sprintf("%T", n.Op()), ".")
	return kind
}

func isLive(n *Node) bool {
	return slices.ContainsFunc(n.Shape(), func(size int) bool { return size >= firstTag })
}

// checkNewNodes checks the ops that were added without Stock. Those that
// gorgonia.Grad adds are sound where their originals are, and are passed over.
func (g *Graph) checkNewNodes() {
	all := g.expr.AllNodes()
	for _, n := range all[g.checked:] {
		g.checkStock(n)
	}
	g.checked = len(all)
}

// replaceStockSums returns the roots of an equal graph in which our Add stands
// for Gorgonia's. gorgonia.Grad sums the gradients of a shared node with the
// latter, which has no vector code and often allocates its result.
func (g *Graph) replaceStockSums() gorgonia.Nodes {
	replaced := map[*Node]*Node{}
	current := func(n *Node) *Node {
		if r, ok := replaced[n]; ok {
			return r
		}
		return n
	}
	for _, n := range slices.Clone(g.expr.AllNodes()) { // children come before parents
		children, changed := g.children(n), false
		for i, child := range children {
			children[i] = current(child)
			changed = changed || children[i] != child
		}
		switch {
		case stockKind(n) == "elemBinOp" && strings.HasPrefix(n.Op().String(), "+") &&
			len(children[0].Shape()) == 2 && slices.Equal(children[0].Shape(), children[1].Shape()):
			replaced[n] = g.Add(children[0], children[1])
		case changed:
			replaced[n] = gorgonia.Must(gorgonia.ApplyOp(n.Op(), children...))
		}
	}
	roots := make(gorgonia.Nodes, len(g.roots))
	for i, root := range g.roots {
		roots[i] = current(root)
	}
	return roots
}
