// Package ops holds the few general primitives that layers are written in.
//
// Each primitive is a Gorgonia op whose gradient is again an expression of
// primitives, so gorgonia.Grad differentiates anything built from them.
//
// Every value is a row-major matrix. A side of a matrix is a [Dim]: a fixed
// number, or a live one such as the nodes of the current batch. An expression is
// therefore compiled once and runs on batches of any size, with no padding.
// Graph structure enters as a sparse [Pattern] or as dense [Blocks].
//
// Package layers runs the expressions: a Network on a schedule of our own, a few
// graphs of the batch at a time, and a Tape on Gorgonia's machine.
//
// Gorgonia's own elementwise ops mix in freely: see [Graph.Stock].
package ops
