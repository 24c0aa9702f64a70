package chem

import "github.com/cgt-go/cgt/data/graph"

// Scaffold is not implemented yet: every molecule gets the empty key.
func Scaffold(g *graph.Graph) string { return "" }
