// Package canon orders a graph's nodes by their features and their place in
// the graph, so that what is computed from the ordered graph does not depend
// on how the input numbered them.
//
// The method is individualisation and refinement (McKay and Piperno,
// "Practical graph isomorphism, II", 2014) with one step of look-ahead in
// place of the search tree. docs/partitioning.md says where that falls short.
package canon
