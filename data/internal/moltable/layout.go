package moltable

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/table"
	"github.com/cgt-go/cgt/data/smiles"
)

// smilesNames settle which column holds the molecules, best first.
var smilesNames = []string{"smiles", "isomeric_smiles", "canonical_smiles", "smiles_string"}

// headerWords only show that a cell above molecules is a name, not a bad SMILES.
var headerWords = []string{"mol", "molecule", "molecules", "structure", "compound", "smi", "drug", "ligand", "input", "text"}

// layout is a table whose header, or lack of one, is known.
type layout struct {
	*table.Table
	// smiles is the position of the SMILES column.
	smiles int
	headed bool
}

func findLayout(path string, o data.Options) (layout, error) {
	delimited, err := table.Open(path)
	if err != nil {
		return layout{}, err
	}
	undivided := delimited.Width() <= 1
	l, err := layOut(delimited, o, false)
	if l.headed || !undivided && input.Ext(path) != ".smi" {
		return l, err
	}
	// The classic SMILES file has a molecule, white space and a name.
	if t, openErr := table.OpenWith(path, table.Spaces); openErr == nil {
		spaced, spacedErr := layOut(t, o, true)
		if spacedErr == nil && (spaced.headed && len(t.Columns) > 1 || !spaced.headed && spaced.smiles == 0) {
			return spaced, nil
		}
	}
	return l, err
}

// layOut finds the SMILES column by its name or else by its content.
func layOut(t *table.Table, o data.Options, spaced bool) (layout, error) {
	if header, i, ok := headerByName(t, o); ok {
		return layout{t, i, true}, t.SetHeader(header)
	}
	first := t.FirstFull()
	if column.Demands(o, o.SMILES) {
		return layout{}, first.Errorf("%w", column.NotFound("the `smiles_column` setting", o.SMILES, first.Cells))
	}
	candidates := columnsOfMolecules(t, o, first)
	switch {
	case len(candidates) == 0:
		return layout{}, cmp.Or(first.Err, first.Errorf("no column is named smiles or holds SMILES: name one in the `smiles_column` setting; the columns are %s", column.List(first.Cells)))
	case len(candidates) > 1:
		var names []string
		for _, i := range candidates {
			names = append(names, first.Cell(i))
		}
		return layout{}, first.Errorf("several columns hold SMILES: choose one in the `smiles_column` setting from %s", column.List(names))
	}
	l := layout{Table: t, smiles: candidates[0]}
	firstMolecule := slices.IndexFunc(t.Head, func(r table.Row) bool { return isMolecule(r.Cell(l.smiles)) })
	for _, row := range slices.Backward(t.Head[:firstMolecule]) {
		if l.isHeader(row, t.Head[firstMolecule], o) {
			l.headed = true
			return l, t.SetHeader(row)
		}
	}
	t.SetColumns(l.inventNames(t.Head[firstMolecule], o, spaced))
	return l, nil
}

// headerByName returns the row that names the SMILES column, and its position.
// Of a title that says "SMILES" and the header, that is the lower.
func headerByName(t *table.Table, o data.Options) (header table.Row, position int, ok bool) {
	names := smilesNames
	if o.SMILES != "" {
		names = []string{o.SMILES}
		if !column.Demands(o, o.SMILES) {
			names = append(names, smilesNames...)
		}
	}
	for _, row := range t.Head {
		// Once the data starts, a cell that says "smiles" is no header.
		if ok && isMolecule(row.Cell(position)) {
			break
		}
		if i := column.Find(row.Cells, names...); i >= 0 && !slices.Equal(row.Cells, header.Cells) {
			header, position, ok = row, i, true
		} else if t.IsFull(row) && slices.ContainsFunc(row.Cells, func(cell string) bool { return isMolecule(cell) && !isShort(cell) }) {
			break
		}
	}
	return header, position, ok
}

// columnsOfMolecules returns the columns in which most cells are SMILES. Those
// with only short ones count as a last resort.
func columnsOfMolecules(t *table.Table, o data.Options, header table.Row) []int {
	var long, short []int
	for i := range min(t.Width(), column.Max) {
		if slices.ContainsFunc(slices.Concat(o.Targets, o.Ignore, []string{o.ID, o.Group}), column.Name{Text: header.Cell(i)}.Is) {
			continue
		}
		others, molecules, allShort := 0, 0, true
		for _, row := range t.Head {
			if cell := row.Cell(i); isMolecule(cell) {
				molecules, allShort = molecules+1, allShort && isShort(cell)
			} else if cell != "" && row.Line > header.Line {
				others++
			}
		}
		switch {
		case molecules == 0 || molecules < others:
		case !allShort:
			long = append(long, i)
		default:
			short = append(short, i)
		}
	}
	if len(long) > 0 {
		return long
	}
	return short
}

// isShort reports whether a molecule could well be an abbreviation, such as CI or CNS.
func isShort(molecule string) bool {
	return !strings.ContainsAny(molecule, "=#([") && len(strings.Fields(molecule)[0]) <= 3
}

func isMolecule(cell string) bool {
	_, err := smiles.Parse(cell)
	return err == nil
}

// isHeader judges a row above the first molecule. In doubt it says no: the row
// is then reported as a bad SMILES, whereas a header vanishes without a word.
func (l layout) isHeader(row, molecule table.Row, o data.Options) bool {
	name := row.Cell(l.smiles)
	if !l.IsFull(row) {
		return false
	}
	if column.Find([]string{name}, headerWords...) == 0 || column.Find(row.Cells, append([]string{o.ID, "id", "name"}, o.Targets...)...) >= 0 {
		return true
	}
	if slices.ContainsFunc(row.Cells, column.IsNumber) || strings.ContainsAny(name, "=#@[") {
		return false
	}
	for i, cell := range molecule.Cells {
		if column.IsNumber(cell) && row.Cell(i) != "" {
			return true
		}
	}
	return !o.Unlabelled && len(row.Cells) > 1
}

// inventNames names the columns of a table without a header.
func (l layout) inventNames(molecule table.Row, o data.Options, spaced bool) []string {
	if spaced {
		return []string{"smiles", "name"}
	}
	names := make([]string, min(l.Width(), column.Max))
	for i := range names {
		names[i] = fmt.Sprintf("column %d", i+1)
		if len(names) == 2 && o.Unlabelled && !column.IsNumber(molecule.Cell(i)) {
			names[i] = "name"
		}
	}
	names[l.smiles] = "smiles"
	return names
}
