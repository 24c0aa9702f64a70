package models

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt-go/cgt/data"
)

const (
	// maxClasses is the most classes that one target may have.
	maxClasses = 1000
	// maxInferredClasses is the most distinct whole numbers that are taken for
	// classes, where nothing else says what they are.
	maxInferredClasses = 10
	// maxQuantity keeps the squares of labels, and of their inverses, far from overflow.
	maxQuantity = 1e100
)

// Task is what a model predicts: classes for every target, or quantities.
type Task struct {
	Targets []Target `json:"targets"`
}

// Target is one thing that a model predicts.
type Target struct {
	Name string `json:"name"`
	// Classes are the labels as the user typed them. A quantity has none. Of
	// two classes, the second is the positive one.
	Classes []string `json:"classes,omitempty"`
}

// InferTask works out the task from a dataset's labels. The setting is that of
// Config.Task.
func InferTask(d *data.Dataset, setting string) (Task, error) {
	if len(d.Targets) == 0 {
		return Task{}, errors.New("the data has no labels to train on")
	}
	surveys := make([]survey, len(d.Targets))
	for i, name := range d.Targets {
		if surveys[i] = surveyLabels(d, i); len(surveys[i].spellings) == 0 {
			return Task{}, fmt.Errorf("target %q has no labels", name)
		} else if labels := surveys[i].spellings; len(labels) == 1 {
			return Task{}, fmt.Errorf("target %q: every label is %q, so there is nothing to learn", name, slices.Collect(maps.Values(labels))[0])
		}
	}
	if setting == "auto" {
		quantities := d.Continuous || !d.Discrete && slices.ContainsFunc(surveys, survey.looksContinuous)
		if setting = "classification"; quantities {
			setting = "regression"
		}
	}
	var task Task
	for i, s := range surveys {
		target := Target{Name: d.Targets[i]}
		var err error
		switch {
		case setting != "regression":
			target.Classes, err = s.classes(setting)
		case s.numbers == 0 && len(surveys) > 1:
			err = fmt.Errorf("it holds classes such as %q, but a model's targets are all classes or all quantities: train a model for each kind", s.word)
		case s.word != "":
			err = fmt.Errorf("graph %q has the label %q, which is not a number: correct it or leave it empty, or set task=classification", s.wordGraph, s.word)
		case s.largest > maxQuantity || s.largest < 1/maxQuantity:
			err = fmt.Errorf("the size of the largest label, %g, is not between %g and %g: change the unit", s.largest, 1/maxQuantity, maxQuantity)
		}
		if err != nil {
			return Task{}, fmt.Errorf("target %q: %w", target.Name, err)
		}
		task.Targets = append(task.Targets, target)
	}
	return task, nil
}

// survey describes the labels of one target.
type survey struct {
	spellings       map[string]string // the first spelling of each distinct label
	numbers         int               // how many of those are numbers
	largest         float64           // in size
	fractions       bool
	word, wordGraph string // the first label that is not a number
}

func surveyLabels(d *data.Dataset, target int) survey {
	s := survey{spellings: map[string]string{}}
	for _, g := range d.Graphs {
		if target >= len(g.Targets) {
			continue
		}
		label := strings.TrimSpace(g.Targets[target])
		if key := labelKey(label); label != "" && s.spellings[key] == "" {
			s.spellings[key] = label
			if x, ok := number(label); ok {
				s.numbers, s.fractions = s.numbers+1, s.fractions || x != math.Trunc(x)
				s.largest = max(s.largest, math.Abs(x))
			} else if s.word == "" {
				s.word, s.wordGraph = label, g.ID
			}
		}
	}
	return s
}

func (s survey) looksContinuous() bool {
	return s.numbers > maxInferredClasses || s.fractions && s.numbers > 2
}

// negatives are sorted before other words, so that they are not the positive class.
var negatives = []string{"inactive", "no", "false", "negative", "normal", "benign", "healthy", "ok"}

func (s survey) classes(setting string) ([]string, error) {
	switch count := len(s.spellings); {
	case count > maxClasses:
		return nil, fmt.Errorf("%d different labels are more than the limit of %d classes", count, maxClasses)
	case count > 2 && setting == "binary":
		return nil, fmt.Errorf("the task is set to binary, but there are %d different labels", count)
	}
	rank := func(label string) float64 {
		if x, ok := number(label); ok {
			return x
		}
		if key := labelKey(label); slices.Contains(negatives, key) || strings.HasPrefix(key, "non") || strings.HasPrefix(key, "not") {
			return math.MaxFloat64
		}
		return math.Inf(1)
	}
	return slices.SortedFunc(maps.Values(s.spellings), func(a, b string) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(labelKey(a), labelKey(b)))
	}), nil
}

func number(label string) (float64, bool) {
	x, err := strconv.ParseFloat(label, 64)
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}

// labelKey is the same for spellings of one label: "Yes" and "yes", "1" and "1.0".
func labelKey(label string) string {
	if x, ok := number(label); ok && x == 0 { // also −0
		return "0"
	} else if ok && math.Abs(x) < 1<<53 { // beyond, two ids may round to one number
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strings.ToLower(label)
}

// Regression reports whether the targets are quantities.
func (t Task) Regression() bool { return len(t.Targets[0].Classes) == 0 }

// Slots returns the number of a model's outputs for each target: 1 for a
// quantity, and otherwise the most classes that a target has.
func (t Task) Slots() int {
	slots := 1
	for _, target := range t.Targets {
		slots = max(slots, len(target.Classes))
	}
	return slots
}

// Encode returns a graph's labels as numbers: a class's position in Classes, or
// the quantity. A missing label is NaN, and so is one that the error is about.
func (t Task) Encode(labels []string) ([]float64, error) {
	encoded := slices.Repeat([]float64{math.NaN()}, len(t.Targets))
	var failure error
	for i, target := range t.Targets[:min(len(labels), len(t.Targets))] {
		label := strings.TrimSpace(labels[i])
		class := slices.Index(target.Classes, label)
		if class < 0 && label != "" {
			class = slices.IndexFunc(target.Classes, func(known string) bool { return labelKey(known) == labelKey(label) })
		}
		if x, ok := number(label); ok && t.Regression() {
			encoded[i] = x
		} else if class >= 0 {
			encoded[i] = float64(class)
		} else if label != "" {
			failure = fmt.Errorf("%q is not a label that the model knows for %q", label, target.Name)
		}
	}
	return encoded, failure
}

// String describes the task in a few words.
func (t Task) String() string {
	first, several := t.Targets[0], len(t.Targets) > 1
	kind := "multi-class classification"
	if t.Regression() {
		kind = "regression"
	} else if t.Slots() == 2 {
		kind = "binary classification"
	}
	switch {
	case several:
		return fmt.Sprintf("%s of %d targets", kind, len(t.Targets))
	case t.Regression():
		return fmt.Sprintf("%s of %q", kind, first.Name)
	case len(first.Classes) > maxInferredClasses:
		return fmt.Sprintf("%s of %q into %d classes", kind, first.Name, len(first.Classes))
	}
	return fmt.Sprintf("%s of %q into %s", kind, first.Name, strings.Join(first.Classes, ", "))
}
