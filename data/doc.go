// Package data holds datasets of graphs, and prepares them for a model.
//
// [Prepare] orders, encodes and partitions a graph, and a [Featuriser] makes a
// [Sample] of the result. [Generate] makes a dataset that needs no files. The
// readers are in package datasets, so a program that only predicts links none.
package data
