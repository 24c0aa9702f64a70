// Package table reads delimited text as people save it: with any usual
// separator and line end, padding, blank rows, and titles above the header.
// What it cannot read for certain becomes an error that names the line.
package table
