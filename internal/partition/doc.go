// Package partition divides a graph into balanced parts with few edges between
// them ([Multilevel]), and grows the parts into the overlapping clusters that
// Node-to-Cluster Attention works on ([Grow]).
//
// A partition is a slice that holds each node's part. Results depend only on
// the arguments, and every function is safe for concurrent use.
package partition
