// Package smiles reads molecules written in SMILES as graphs.
//
// The grammar is OpenSMILES, with the additions that RDKit commonly accepts.
// Every spelling of a molecule gives the same graph up to the order of its
// nodes and edges: Kekulé or aromatic rings, hydrogens implied or written out,
// and any starting atom.
//
// The features are those of the Open Graph Benchmark, without its chirality
// tag, which depends on the order of writing. All are categorical. Nodes have
// element, degree, charge, hydrogens, radicals, hybridization, aromatic and
// ring. Edges have bond, stereo and conjugated.
package smiles
