// Package data opens datasets of graphs and prepares them for a model.
//
// [Load] reads a whole dataset from a path or by name, and [Open] streams one.
// Both know a format by a file's extension or a folder's contents, and give
// graphs whose edges are undirected and simple. [Generate] makes a dataset that
// needs no files. The formats are described under docs/formats.
package data
