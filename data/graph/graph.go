package graph

import (
	"errors"
	"fmt"
	"math"
)

// Limits on one graph. Larger input is refused before memory is spent on it.
const (
	MaxNodes = 20_000_000
	MaxEdges = 200_000_000
)

// Graph is one graph with its features and labels. Only Nodes is required.
type Graph struct {
	// ID names the graph in results. It need not be unique.
	ID string
	// Nodes is the number of nodes. They are numbered from 0.
	Nodes int
	// Edges are read as undirected: a repeated or reversed edge counts once,
	// and a self loop is ignored.
	Edges []Edge
	// NodeIDs optionally holds the user's own name for each node.
	NodeIDs []string
	// NodeFeatures has one value per node in each column, and EdgeFeatures one
	// per entry of Edges.
	NodeFeatures, EdgeFeatures []Column
	// Targets holds one label per target, as the user typed it, except that a
	// number has a decimal point. The empty string is a missing label.
	Targets []string
	// Split is the part that the data assigns this graph to, if any.
	Split Split
	// Group names a set of graphs that a split by group keeps together.
	Group string
}

// Edge joins two nodes, given by their numbers.
type Edge [2]int32

// Split is a part of a dataset.
type Split string

// The parts of a dataset. The zero Split assigns a graph to none.
const (
	Train      Split = "train"
	Validation Split = "validation"
	Test       Split = "test"
)

// Column is one feature of all nodes, or of all edges. It is numeric or
// categorical: exactly one of Numbers and Categories is used.
type Column struct {
	// Name is empty where the data identifies the column by position alone.
	Name string
	// Numbers are finite, except that NaN marks a missing value.
	Numbers []float64
	// Categories are compared as text. The empty string is a category too.
	Categories []string
}

// Len returns the number of values in c.
func (c Column) Len() int { return len(c.Numbers) + len(c.Categories) }

// Validate reports the first thing that makes g inconsistent.
func (g *Graph) Validate() error {
	if g.Nodes < 0 || g.Nodes > MaxNodes {
		return fmt.Errorf("%d nodes: a graph has from 0 to %d", g.Nodes, MaxNodes)
	}
	if len(g.Edges) > MaxEdges {
		return fmt.Errorf("%d edges: a graph has at most %d", len(g.Edges), MaxEdges)
	}
	for _, e := range g.Edges {
		for _, end := range e {
			if end < 0 || int(end) >= g.Nodes {
				return fmt.Errorf("edge %d-%d: node %d does not exist among %d nodes numbered from 0", e[0], e[1], end, g.Nodes)
			}
		}
	}
	if len(g.NodeIDs) != 0 && len(g.NodeIDs) != g.Nodes {
		return fmt.Errorf("%d node ids for %d nodes", len(g.NodeIDs), g.Nodes)
	}
	if err := validateColumns("node", g.NodeFeatures, g.Nodes); err != nil {
		return err
	}
	return validateColumns("edge", g.EdgeFeatures, len(g.Edges))
}

func validateColumns(owner string, columns []Column, rows int) error {
	for i, c := range columns {
		if len(c.Numbers) > 0 && len(c.Categories) > 0 {
			return fmt.Errorf("%s feature %s has both numbers and categories", owner, c.label(i))
		}
		if c.Len() != rows {
			return fmt.Errorf("%s feature %s has %d values for %d %ss", owner, c.label(i), c.Len(), rows, owner)
		}
		for row, x := range c.Numbers {
			if math.IsInf(x, 0) {
				return fmt.Errorf("%s feature %s is infinite at %s %d", owner, c.label(i), owner, row)
			}
		}
	}
	return nil
}

func (c Column) label(position int) string {
	if c.Name == "" {
		return fmt.Sprint(position)
	}
	return fmt.Sprintf("%q", c.Name)
}

// ErrNoNodes is why a graph without nodes cannot be trained on or predicted.
var ErrNoNodes = errors.New("the graph has no nodes")
