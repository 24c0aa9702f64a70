// Package ogb reads the layout of the Open Graph Benchmark's graph property
// datasets (Hu et al., 2020): headerless tables under raw/ that list one graph
// after another, with graph numbers under split/ and names under mapping/.
package ogb
