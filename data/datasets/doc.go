// Package datasets reads graphs from files, and downloads the benchmarks.
//
// [Load] reads a whole dataset from a path or by name, and [Open] streams one.
// Both know a format by a file's extension or a folder's contents, and give
// graphs whose edges are undirected and simple. The formats are described under
// docs/formats.
package datasets
