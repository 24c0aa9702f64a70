// Package moltable reads a table that has a molecule in each row, as SMILES.
package moltable
