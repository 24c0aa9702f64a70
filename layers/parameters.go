package layers

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/layers/ops"
)

// maxParameters bounds the numbers in one model, far above what a CPU trains.
const maxParameters = 1 << 28

// Parameters are a model's matrices, by name. Each is created when a layer
// first asks for it, so every [Network] that is built on them shares them.
type Parameters struct {
	precision ops.Precision
	seed      uint64
	all       []*ops.Parameter
	byName    map[string]*ops.Parameter
	size      int
	frozen    []string
}

// NewParameters returns an empty set. A parameter's first values depend on the
// seed and its own name alone.
func NewParameters(precision ops.Precision, seed uint64) *Parameters {
	return &Parameters{precision: precision, seed: seed, byName: map[string]*ops.Parameter{}}
}

// All returns the parameters in the order of their creation.
func (p *Parameters) All() []*ops.Parameter { return p.all }

// Find returns the parameter of that name, such as "stem/layer1/norm/scale", or nil.
func (p *Parameters) Find(name string) *ops.Parameter { return p.byName[name] }

// Freeze names scopes, such as "stem", whose layers are built as for evaluation
// and learn nothing. Call it before any network is built on p.
func (p *Parameters) Freeze(scopes ...string) { p.frozen = scopes }

// Frozen reports whether a parameter or a scope lies in a frozen scope.
func (p *Parameters) Frozen(name string) bool {
	return slices.ContainsFunc(p.frozen, func(scope string) bool { return Within(name, scope) })
}

// Within reports whether name is that of the scope, or of anything in it.
func Within(name, scope string) bool {
	rest, ok := strings.CutPrefix(name, scope)
	return ok && (rest == "" || rest[0] == '/')
}

// Count returns how many numbers are learned.
func (p *Parameters) Count() int {
	count := 0
	for _, parameter := range p.all {
		if parameter.Learned() {
			count += parameter.Rows * parameter.Cols
		}
	}
	return count
}

// Clone returns a copy that shares no memory with p.
func (p *Parameters) Clone() *Parameters {
	clone := NewParameters(p.precision, p.seed)
	for _, original := range p.all {
		c := *original
		c.Value, c.Gradient = c.Value.Clone(), c.Gradient.Clone()
		clone.all, clone.byName[c.Name] = append(clone.all, &c), &c
	}
	clone.size = p.size
	return clone
}

func (p *Parameters) get(name string, rows, cols int, init Init, learned bool) (*ops.Parameter, error) {
	if known := p.byName[name]; known != nil {
		if known.Rows != rows || known.Cols != cols {
			return nil, fmt.Errorf("parameter %s is (%d × %d), and is now asked for as (%d × %d)", name, known.Rows, known.Cols, rows, cols)
		}
		return known, nil
	}
	if rows < 1 || cols < 1 {
		return nil, fmt.Errorf("parameter %s would be (%d × %d)", name, rows, cols)
	}
	if init == nil {
		return nil, fmt.Errorf("parameter %s needs first values, such as Zeros, Ones or FanIn", name)
	}
	if rows > (maxParameters-p.size)/cols {
		return nil, fmt.Errorf("parameter %s takes the model past the limit of %d numbers", name, maxParameters)
	}
	stream := fnv.New64a()
	stream.Write([]byte(name))
	random, values := rand.New(rand.NewPCG(p.seed, stream.Sum64())), make([]float64, rows*cols)
	for i := range values {
		values[i] = init(random)
	}
	created := &ops.Parameter{Name: name, Rows: rows, Cols: cols, Value: ops.NewBuffer(p.precision, len(values))}
	created.Value.Set(values)
	if learned && !p.Frozen(name) {
		created.Gradient = ops.NewBuffer(p.precision, len(values))
	}
	p.all, p.byName[name], p.size = append(p.all, created), created, p.size+len(values)
	return created, nil
}

// Init draws the first value of each element of a parameter.
type Init func(*rand.Rand) float64

// Zeros starts a parameter at 0.
func Zeros(*rand.Rand) float64 { return 0 }

// Ones starts a parameter at 1.
func Ones(*rand.Rand) float64 { return 1 }

// FanIn starts a parameter uniform in ±1/√inputs, as PyTorch's Linear does.
func FanIn(inputs int) Init {
	bound := 1 / math.Sqrt(float64(inputs))
	return func(r *rand.Rand) float64 { return bound * (2*r.Float64() - 1) }
}
