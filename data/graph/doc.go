// Package graph holds the Graph type that every reader produces and every
// model consumes, and the compact Adjacency that algorithms walk.
package graph
