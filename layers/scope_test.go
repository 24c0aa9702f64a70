package layers_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

func TestAMistakeWithAScopeNamesTheLayer(t *testing.T) {
	for want, build := range map[string]func(s *layers.Scope, x *layers.Node){
		`^layer block2/mine: Linear: the shapes \(nodes × 3\) and \(4 × 2\) do not fit$`: func(s *layers.Scope, x *layers.Node) {
			layers.NewLinear(s, 4, 2).Forward(x)
		},
		`^layer block2/mine: there is already a parameter named block2/mine/weight: .* Sub`: func(s *layers.Scope, _ *layers.Node) {
			layers.NewLinear(s, 3, 2)
			layers.NewLinear(s, 3, 2)
		},
		`^layer block2/mine: Track: gate has the shape \(nodes × 3\)`:       func(s *layers.Scope, x *layers.Node) { s.Track("gate", x) },
		`^layer block2/mine: AddLoss: the term has the shape \(nodes × 3\)`: func(s *layers.Scope, x *layers.Node) { s.AddLoss(x) },
		`^layer block2/mine: parameter \S+ would be \(0 × 2\)`:              func(s *layers.Scope, _ *layers.Node) { s.Param("w", 0, 2, layers.Ones) },
		`^layer block2/mine: parameter \S+ needs first values`:              func(s *layers.Scope, _ *layers.Node) { s.Param("w", 1, 2, nil) },
		`^layer block2/mine: parameter \S+ takes the model past the limit`:  func(s *layers.Scope, _ *layers.Node) { s.Param("w", 1<<20, 1<<20, layers.Ones) },
		`nil pointer dereference at \S+scope_test.go:\d+$`:                  func(_ *layers.Scope, x *layers.Node) { new(layers.Linear).Forward(x) },
	} {
		_, err := layers.NewNetwork(layers.NewParameters(ops.Float32, 0), data.Layout{Features: 3}, layers.Evaluation, func(s *layers.Scope, b *layers.Batch) {
			build(s.Numbered("block", 1).Sub("mine"), b.Features())
			s.Keep(b.Features(), new(ops.Matrix[float64]))
		})
		assert.Regexp(t, want, err)
	}
}
