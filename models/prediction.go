package models

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Prediction is what a model says of one graph.
type Prediction struct {
	// Outcomes has an entry for each target.
	Outcomes []Outcome `json:"outcomes"`
	// Embedding is the graph's vector before the model's last two layers. The
	// members of an ensemble give theirs one after the other.
	Embedding []float64 `json:"embedding,omitempty"`
	// Unseen counts the graph's categories, degrees and missing numbers that training never met.
	Unseen int `json:"unseen"`
}

// Outcome is the prediction for one target.
type Outcome struct {
	Target string `json:"target"`
	// Label is the likeliest class, as the user typed it. It is empty for a quantity.
	Label string `json:"label,omitempty"`
	// Value is the quantity in the user's units, or the probability of Label.
	Value float64 `json:"value"`
	// Probabilities follows the target's Classes.
	Probabilities []float64 `json:"probabilities,omitempty"`
}

// describe fills in what follows from the probabilities.
func (o *Outcome) describe(target Target) {
	o.Target = target.Name
	if len(o.Probabilities) > 0 {
		class := floats.MaxIdx(o.Probabilities)
		o.Label, o.Value = target.Classes[class], o.Probabilities[class]
	}
}

// include adds another member's prediction to p.
func (p *Prediction) include(outcomes []Outcome, embedding []float64, unseen int) {
	p.Embedding = append(p.Embedding, embedding...)
	if p.Outcomes == nil {
		p.Outcomes, p.Unseen = outcomes, unseen
		return
	}
	p.Unseen = min(p.Unseen, unseen)
	for i, o := range outcomes {
		p.Outcomes[i].Value += o.Value
		floats.Add(p.Outcomes[i].Probabilities, o.Probabilities)
	}
}

// average turns the sum of the members' predictions into their mean.
func (p *Prediction) average(task Task, members int) {
	for i := range p.Outcomes {
		o := &p.Outcomes[i]
		o.Value /= float64(members)
		floats.Scale(1/float64(members), o.Probabilities)
		o.describe(task.Targets[i])
	}
}

func (p *Prediction) finite() bool {
	return !slices.ContainsFunc(p.Outcomes, func(o Outcome) bool { return math.IsNaN(o.Value) || math.IsInf(o.Value, 0) })
}
