package input

import "github.com/cgt-go/cgt/data"

// Source is what the reader of a format makes of a file or folder.
type Source struct {
	data.Info
	// Directed is set where an undirected edge would be listed both ways, or
	// the file declares directions, so that an edge listed one way has lost one.
	Directed bool
	// Each visits every graph in input order, until visit fails or the rest cannot
	// be read. It is called once. A graph may lack an ID and nodes. Its edges are
	// as the file lists them, and may be overwritten by the next graph's.
	Each func(visit func(data.Record) error) error
}
