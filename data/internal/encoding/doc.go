// Package encoding computes node features that describe a node's place in its
// graph: random-walk return probabilities (RWSE) and Laplacian eigenvectors
// (LapPE).
//
// Every function returns a row-major matrix with one row per node, gives the
// same result for the same input, and is safe for concurrent use.
package encoding
