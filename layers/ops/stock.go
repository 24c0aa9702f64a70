package ops

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Stock takes the results of one of Gorgonia's own functions, and reports its
// error under the layer's name:
//
//	y := g.Stock(gorgonia.Softplus(x))
//
// Elementwise ops and Concat by columns work on any matrix, and Mul and
// Transpose on those of a fixed size. Any other op is refused, with the name of
// the primitive that does its job.
func (g *Graph) Stock(n *Node, err error) *Node {
	if err != nil {
		return g.Failf("%w", g.explain(err))
	}
	if n == nil {
		return g.Failf("an input is nil")
	}
	// The gradient of Gorgonia's Concat fails where a part has one row or column.
	if parts := g.children(n); stockKind(n) == "concatOp" && len(n.Shape()) == 2 && n.Shape()[0] == parts[0].Shape()[0] {
		return g.Concat(parts[0], parts[1:]...)
	}
	g.checkStockBelow(n, map[*Node]bool{})
	return n
}

// checkStockBelow checks all that one function of Gorgonia's may have added.
func (g *Graph) checkStockBelow(n *Node, seen map[*Node]bool) {
	if _, ours := n.Op().(*op); ours || seen[n] {
		return
	}
	seen[n] = true
	for _, child := range g.children(n) {
		g.checkStockBelow(child, seen)
	}
	g.checkStock(n)
}

// explain says what an error of Gorgonia's usually means.
func (g *Graph) explain(err error) error {
	switch text := err.Error(); {
	case strings.Contains(text, "the same graph"):
		return errors.New("a node comes from an earlier build: the expression is built several times, so keep no node or layer from one to the next")
	case strings.Contains(text, "float32") && strings.Contains(text, "float64"):
		return errors.New("an op of Gorgonia's mixes float32 and float64: Scale, Shift and Pow take a number in either precision")
	case strings.Contains(text, "Unification Fail: int ~"):
		return errors.New("an op of Gorgonia's mixes whole numbers and floats: Scale, Shift and Pow take a number")
	case strings.Contains(text, "Shape mismatch") && strings.Contains(text, "(1, 1)"):
		err = fmt.Errorf("%w: Gorgonia's ops do not repeat a 1 × 1 matrix, so use Add, Minus, Mul, Div or Pow", err)
	}
	return g.readable(err)
}

// refusal names an op of Gorgonia's as its user knows it, and what to use instead.
type refusal struct{ name, instead string }

var refusals = map[string]refusal{
	"linAlgBinOp": {"matrix product", "MatMul or Linear"},
	"transposeOp": {"Transpose", "MatMulNT or MatMulTN"},
	"concatOp":    {"Concat", "the Concat of this graph, which joins columns"},
	"sumOp":       {"Sum or Mean", "Sum, SumRows, SumColumns, Mean, SpMM or SpMean"},
	"maxOp":       {"Max", "Max or MaxRows"},
	"sizeOp":      {"broadcasting, Sum or Mean", "Add, Mul or Div, which broadcast, or Sum, Mean or SpMean"},
	"repeatOp":    {"broadcasting", "Add, Mul or Div, which broadcast"},
	"reshapeOp":   {"Reshape or broadcasting", "Reshape, or Add, Mul or Div, which broadcast"},
	"sliceOp":     {"Slice", "Columns or SpMM"},
	"softmaxOp":   {"SoftMax or LogSoftMax", "Softmax, LogSoftmax or SpSoftmax"},
	"dropoutOp":   {"Dropout", "layers.Dropout, or Mul by a Mask"},
	"randomOp":    {"random node", "Mask"},
	"byIndicesOp": {"ByIndices", "SpMM"},
	"readOp":      {"Read", "Keep"},
}

// wrongGradients holds the elementwise ops that fail a check by finite differences.
var wrongGradients = map[string]refusal{
	"invSqrt": {"InverseSqrt", "Rsqrt"},
	"log2":    {"Log2", "Log and Scale"},
}

// checkStock refuses every op of Gorgonia's that is not known to be sound here.
// Most others read a size from their node, where it is only a tag.
func (g *Graph) checkStock(n *Node) {
	if _, ours := n.Op().(*op); ours {
		return
	}
	kind := stockKind(n)
	live := isLive(n) || slices.ContainsFunc(g.children(n), isLive)
	if g.hosted && !live {
		return
	}
	switch kind {
	case "":
		if n != g.anchor && !slices.Contains(slices.Collect(maps.Values(g.inputs)), n) {
			g.Failf("Gorgonia's input %q would be neither learned nor saved: use Param, or Feed for data", n.Name())
		}
		return
	case "elemUnaryOp":
		if r, wrong := wrongGradients[n.Op().String()]; wrong {
			g.Failf("Gorgonia's %s has a wrong gradient: use %s", r.name, r.instead)
		}
		return
	case "elemBinOp", "constantScalar", "constantTensor":
		return
	case "linAlgBinOp", "transposeOp":
		if !live {
			return
		}
	}
	r, known := refusals[kind]
	if !known {
		r = refusal{kind, "Map, or Apply with a Primitive of your own"}
	}
	if live {
		g.Failf("Gorgonia's %s cannot follow the size of a batch: use %s", r.name, r.instead)
	} else {
		g.Failf("Gorgonia's %s does not mix with primitives: use %s", r.name, r.instead)
	}
}

// stockKind returns the name of the op's type, or "" for an input.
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
		// Stock replaces a Concat. In a user's graph, Grad leaves a Sum for each scalar operand.
		spare := stockKind(n) == "concatOp" || g.hosted && stockKind(n) == "sumOp"
		if !spare || g.expr.To(n.ID()).Len() > 0 {
			g.checkStock(n)
		}
	}
	g.checked = len(all)
}

// addsMatrices spots the Add with which gorgonia.Grad sums the gradients of a
// shared node. It has no vector code and allocates, so ours runs in its place.
func (s *step) addsMatrices() bool {
	return s.op == nil && stockKind(s.node) == "elemBinOp" && strings.HasPrefix(s.node.Op().String(), "+") &&
		slices.Equal(s.inputs[0].shape, s.inputs[1].shape)
}
