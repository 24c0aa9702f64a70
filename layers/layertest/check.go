package layertest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

// Width is the number of columns of the input that [Check] gives a layer.
const Width = 8

// Build makes a layer in s and applies it to the nodes' features x (N, Width).
// The result has a fixed number of columns, and a row for each node, edge,
// cluster or graph of b. The batch also has edge features and cluster walks.
// Build is called for each mode, precision and thread.
type Build func(s *layers.Scope, b *layers.Batch, x *layers.Node) *layers.Node

// Check runs a layer on generated graphs, and returns an error with a line for
// each of these that does not hold:
//
//   - degenerate graphs: results and gradients are finite for one node, no
//     edges, isolated nodes and fewer nodes than clusters, alone or in a batch.
//   - parameters: training asks for none that evaluation lacks.
//   - gradient: those of x and of every parameter agree with finite differences
//     in float64, in training and in evaluation. Terms given to AddLoss count.
//   - numbering: when the nodes are renumbered, each keeps its result. The
//     clusters stay as they are.
//   - batch: in evaluation, a graph has the same result alone and among others.
//   - batch size: a large batch after a small one, and a small one after a
//     large one, give what they give in a new network.
//   - threads: two threads give the same results and gradients as one.
//   - float32: results and gradients are near those of float64.
//
// A layer that stops a gradient with Detach on purpose fails the gradient
// check, unless its result does not depend on what it detaches.
func Check(build Build) error {
	c, err := newChecker(build)
	if err != nil {
		return err
	}
	// The comparisons would only repeat a failure to run, or a NaN.
	if err := c.degenerateGraphs(); err != nil {
		return fmt.Errorf("degenerate graphs: %w", err)
	}
	var failures []error
	for _, check := range []struct {
		name string
		run  func() error
	}{
		{"parameters", c.sameParameters}, {"gradient", c.gradients}, {"numbering", c.numbering}, {"batch", c.independence},
		{"batch size", c.batchSizes}, {"threads", c.threads}, {"float32", c.singlePrecision},
	} {
		if err := check.run(); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", check.name, err))
		}
	}
	return errors.Join(failures...)
}

// Differences are measured against the largest value compared, or 1 if that is more.
const (
	tolerance64 = 1e-9
	tolerance32 = 1e-3
)

type checker struct {
	*fixtures
	build                Build
	evaluation, training *subject
}

func newChecker(build Build) (c *checker, err error) {
	c = &checker{build: build}
	if c.fixtures, err = sharedFixtures(); err != nil {
		return nil, err
	}
	if c.evaluation, err = newSubject(build, c.layout, ops.Float64, layers.Evaluation); err != nil {
		return nil, err
	}
	c.training, err = newSubject(build, c.layout, ops.Float64, layers.Training)
	return c, err
}

func (c *checker) bothModes(check func(*subject) error) error {
	if err := check(c.evaluation); err != nil {
		return err
	}
	if err := check(c.training); err != nil {
		return fmt.Errorf("in training, %w", err)
	}
	return nil
}

func (c *checker) degenerateGraphs() error {
	return c.bothModes(func(s *subject) error {
		for _, batch := range append(slices.Collect(slices.Chunk(c.small, 1)), c.small) {
			got := s.run(batch)
			if err := cmp.Or(got.err, got.finite()); err != nil {
				return fmt.Errorf("on %s, %w", describe(batch), err)
			}
		}
		return nil
	})
}

func (c *checker) sameParameters() error {
	for _, p := range c.training.parameters.All() {
		if c.evaluation.parameters.Find(p.Name) == nil {
			return fmt.Errorf("%s exists only in training, so a saved model would not load: ask for it in both modes", p.Name)
		}
	}
	return nil
}

func (c *checker) gradients() error {
	return c.bothModes(func(s *subject) error { return s.checkGradients(c.small) })
}

func (c *checker) numbering() error {
	want, got := c.evaluation.run(c.small), c.evaluation.run(c.renumbered)
	want.gradients = nil // the loss weighs the rows by their numbers
	return want.compare(got, tolerance64, "the layer depends on how nodes are numbered: %s is %.6g, but %.6g after renumbering")
}

func (c *checker) independence() error {
	backwards := slices.Clone(c.small)
	slices.Reverse(backwards)
	for _, batch := range [][]specimen{c.small, append(backwards, c.large...)} {
		together := c.evaluation.run(batch)
		for _, g := range c.small {
			alone := c.evaluation.run([]specimen{g})
			alone.addedLoss, alone.gradients = nil, nil // these belong to the whole batch
			if err := alone.compare(together, tolerance64, "the other graphs of a batch leak into a result: %s is %.6g alone, but %.6g in "+describe(batch)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *checker) batchSizes() error {
	check := func(before, batch []specimen) error {
		fresh, err := newSubject(c.build, c.layout, ops.Float64, layers.Training)
		if err := cmp.Or(err, c.training.step(before)); err != nil {
			return err
		}
		return fresh.run(batch).compare(c.training.run(batch), tolerance64,
			"something is left over from an earlier run: %s is %.6g in a new network, but %.6g after "+describe(before))
	}
	return cmp.Or(check(c.small, c.large), check(c.large, c.small))
}

func (c *checker) threads() error {
	want := c.training.run(c.large)
	c.training.threads = 2
	defer func() { c.training.threads = 1 }()
	return want.compare(c.training.run(c.large), tolerance64, "%s is %.6g on one thread, but %.6g on two: each call of Build needs variables of its own")
}

func (c *checker) singlePrecision() error {
	return c.bothModes(func(double *subject) error {
		single, err := newSubject(c.build, c.layout, ops.Float32, double.mode)
		if err != nil {
			return err
		}
		return double.run(c.small).compare(single.run(c.small), tolerance32, "%s is %.6g in float64, but %.6g in float32")
	})
}
