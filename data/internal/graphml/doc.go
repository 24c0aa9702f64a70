// Package graphml reads GraphML as NetworkX, igraph, Gephi and yEd write it.
package graphml
