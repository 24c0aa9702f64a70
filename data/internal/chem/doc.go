// Package chem turns a molecule as it was written into features that do not
// depend on how it was written.
//
// [Molecule.Perceive] derives hydrogens, rings, aromaticity, conjugation,
// hybridization and E/Z stereo by the rules of RDKit, from which the Open Graph
// Benchmark (OGB) takes its features. [Molecule.Graph] and [AtomsFromOGB] give these
// in one set of columns, and [Scaffold] groups molecules by those columns.
package chem
