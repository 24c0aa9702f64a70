package train

import (
	"fmt"

	"github.com/cgt-go/cgt/internal/registry"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/models"
)

// Cost writes what each prediction costs. The outputs and the truth have a row
// for each label, and so has the result, whose columns are summed. The trainer
// takes the weighted mean of the rows. A missing label is a row of zeros in the
// truth, and has no weight.
type Cost func(s *layers.Scope, outputs, truth *layers.Node) *layers.Node

// Loss is what training minimises. It may serve one kind of label alone.
type Loss struct {
	// Name is what the setting loss takes.
	Name string
	// Classes is given logits, and a truth that is 1 for the label's class and else 0.
	Classes Cost
	// Quantities is given one column of each, standardised.
	Quantities Cost
}

var losses = registry.New("loss", func(l Loss) string { return l.Name },
	Loss{"mse", crossEntropy, squaredError}, Loss{"mae", crossEntropy, absoluteError})

// RegisterLoss makes a loss known to the setting loss. A model that it has
// trained opens without it.
func RegisterLoss(l Loss) error {
	if l.Name == "" || l.Classes == nil && l.Quantities == nil {
		return fmt.Errorf("loss %q: a Loss needs a Name, and a cost for Classes or Quantities", l.Name)
	}
	return losses.Add(l)
}

// CostFor returns the cost of the loss that the settings name.
func CostFor(bp models.Blueprint) (Cost, error) {
	loss, err := losses.Find(bp.Config.Loss)
	cost := loss.Classes
	if bp.Task.Regression() {
		cost = loss.Quantities
	}
	if err == nil && cost == nil {
		err = fmt.Errorf("the loss %s does not apply to the %s", loss.Name, bp.Task)
	}
	return cost, err
}

func crossEntropy(s *layers.Scope, logits, truth *layers.Node) *layers.Node {
	return s.Mul(s.LogSoftmax(logits), s.Scale(truth, -1))
}

func squaredError(s *layers.Scope, outputs, truth *layers.Node) *layers.Node {
	miss := s.Minus(outputs, truth)
	return s.Mul(miss, miss)
}

func absoluteError(s *layers.Scope, outputs, truth *layers.Node) *layers.Node {
	miss := s.Minus(outputs, truth)
	return s.Add(s.ReLU(miss), s.ReLU(s.Scale(miss, -1)))
}
