// Package layers holds the layers of graph networks, Node-to-Cluster Attention
// among them.
//
// A layer is a struct of parameters, a constructor that takes a [Scope], and a
// Forward method that returns a Gorgonia expression of the primitives in package
// ops. It holds no gradient code. A [Batch] supplies the graphs' structure, and
// a [Network] compiles an expression and runs it on batches. A [Tape] puts it
// into a Gorgonia graph of your own.
//
// In shapes, N is the number of nodes in a batch, E of directed edges, C of
// clusters and G of graphs. M is the most clusters that one graph has.
package layers
