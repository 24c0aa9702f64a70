// Package property builds graphs from nodes and edges that have ids and named
// attributes, which is how CSV folders, GraphML and node-link JSON hold them.
// What an attribute holds is judged from the whole dataset, so a reader either
// adds everything and then asks for a Source, or has its files read twice, as a Stream.
package property
