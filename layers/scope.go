package layers

import (
	"fmt"
	"path"
	"slices"

	"github.com/cgt-go/cgt/layers/ops"
)

// Node is a node of a Gorgonia expression graph: a matrix.
type Node = ops.Node

// Scope is a layer's place in a model. It has the primitives as methods, names
// the layer's parameters, and keeps the first mistake under the layer's name.
type Scope struct {
	*ops.Graph
	*trace
}

// trace is what the scopes of one graph share.
type trace struct {
	network *Network
	names   map[string]bool
	losses  []*Node
	exposed []Exposed
	spared  []string // the names of scopes
	learned []learned

	knockout Knockout
	attends  bool
}

type learned struct {
	node *Node
	*ops.Parameter
}

// Exposed is an inner result of a model, under its layer's name and its own.
type Exposed struct {
	Name string
	Node *Node
}

// Sub returns the scope of a part of this layer.
func (s *Scope) Sub(name string) *Scope { return &Scope{s.Named(name), s.trace} }

// Numbered returns the scope of the i-th of several parts, counted from 0 and
// named from 1: Numbered("block", 0) is Sub("block1").
func (s *Scope) Numbered(name string, i int) *Scope { return s.Sub(fmt.Sprint(name, i+1)) }

// Training reports whether the layer is being built for training, and is not
// frozen. A layer asks for the same parameters either way.
func (s *Scope) Training() bool {
	return s.network.mode == Training && !s.network.parameters.Frozen(s.Name())
}

// Param returns a learned rows × cols matrix. A name can be used once in a
// scope: to share a parameter, share its node.
func (s *Scope) Param(name string, rows, cols int, init Init) *Node {
	node, p := s.parameter(name, rows, cols, init, true)
	if s.Training() { // networks in evaluation share their parameters
		p.Spared = slices.ContainsFunc(s.spared, func(scope string) bool { return Within(p.Name, scope) })
		s.learned = append(s.learned, learned{node, p})
	}
	return node
}

// Spared is Sub for a part whose parameters decoupled weight decay leaves alone.
func (s *Scope) Spared(name string) *Scope {
	part := s.Sub(name)
	s.spared = append(s.spared, part.Name())
	return part
}

// State returns a matrix that is saved with the model but not learned, and the
// parameter to Assign its new values to.
func (s *Scope) State(name string, rows, cols int, init Init) (*Node, *ops.Parameter) {
	return s.parameter(name, rows, cols, init, false)
}

func (s *Scope) parameter(name string, rows, cols int, init Init, learned bool) (*Node, *ops.Parameter) {
	p, err := s.network.parameters.get(s.claim("parameter", name), rows, cols, init, learned)
	if err != nil {
		return s.Failf("%w", err), &ops.Parameter{Name: name, Rows: 1, Cols: 1}
	}
	return s.Parameter(p), p
}

func (s *Scope) claim(kind, name string) string {
	name = path.Join(s.Name(), name)
	if s.names[kind+" "+name] {
		s.Failf("there is already a %s named %s: give each part of a layer its own scope, with Sub or Numbered", kind, name)
	}
	s.names[kind+" "+name] = true
	return name
}

// Track records a 1 × 1 value after every epoch, for metrics.csv and cgt plot.
// One named "alpha" is a kernel weight: its parameters learn at alpha_rate.
func (s *Scope) Track(name string, x *Node) {
	s.expectScalar("Track: "+name, x)
	if name == "alpha" && x != nil {
		s.markKernelWeights(x, map[*Node]bool{})
	}
	name, n := s.claim("tracked value", name), s.network
	at := slices.IndexFunc(n.tracked, func(t *tracked) bool { return t.name == name })
	if at < 0 {
		at, n.tracked = len(n.tracked), append(n.tracked, &tracked{name: name})
	}
	if n.mode == Evaluation {
		s.Keep(x, &n.tracked[at].value)
	}
}

// markKernelWeights follows x back to its parameters. It stops at a matrix of
// several rows, since the whole model may lie behind that.
func (s *Scope) markKernelWeights(x *Node, seen map[*Node]bool) {
	if seen[x] || len(x.Shape()) == 2 && x.Shape()[0] > 1 {
		return
	}
	seen[x] = true
	for _, p := range s.learned {
		p.KernelWeight = p.KernelWeight || p.node == x
	}
	for inputs := x.Graph().From(x.ID()); inputs != nil && inputs.Next(); {
		s.markKernelWeights(inputs.Node().(*Node), seen)
	}
}

// Expose offers an inner result to whoever builds the network. It costs nothing
// unless they keep it.
func (s *Scope) Expose(name string, x *Node) {
	s.exposed = append(s.exposed, Exposed{s.claim("exposed result", name), x})
}

// Exposed returns what the layers built so far have exposed, in their order.
func (s *Scope) Exposed() []Exposed { return s.exposed }

// AddLoss adds a 1 × 1 term to what training minimises.
func (s *Scope) AddLoss(term *Node) {
	s.expectScalar("AddLoss: the term", term)
	s.losses = append(s.losses, term)
}

func (s *Scope) expectScalar(what string, x *Node) {
	if rows, cols := s.Shape(x); rows.String() != "1" || cols.String() != "1" {
		s.Failf("%s has the shape (%s × %s), but must have (1 × 1): take its Mean or Sum", what, rows, cols)
	}
}

// Minimise differentiates the sum of loss and the terms given to AddLoss, and
// returns that sum.
func (s *Scope) Minimise(loss *Node) *Node {
	for _, term := range s.losses {
		loss = s.Add(loss, term)
	}
	s.Differentiate(loss)
	return loss
}
