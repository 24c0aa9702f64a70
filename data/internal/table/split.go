package table

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
)

// Limits on one row, whose quoted cells may span lines.
const (
	MaxRowBytes = 16 << 20
	MaxRowLines = 200
)

var errQuote = errors.New(`a quote is not closed, or stands within a cell: quotes must enclose a whole cell, and one inside it is written ""`)

// scan visits every row that is not blank.
func (t *Table) scan(visit func(Row) error) error {
	return t.split(func(row Row) error {
		for i, cell := range row.Cells {
			if !utf8.ValidString(cell) || strings.ContainsRune(cell, 0) {
				cell, row.Err = strings.ToValidUTF8(cell, "?"), row.Errorf("%w", input.ErrNotUTF8)
			}
			row.Cells[i] = strings.TrimSpace(cell)
		}
		if row.Err == nil && len(withoutEmptyTail(row.Cells)) == 0 {
			return nil
		}
		return visit(row)
	})
}

// split cuts the file into rows and cells. A stray quote spoils its own row, but
// one that takes in further lines ends the reading, as those may have been rows.
func (t *Table) split(visit func(Row) error) error {
	if t.separator == Spaces {
		return input.EachLine(t.Path, MaxRowBytes, func(at column.Place, line []byte) error {
			return visit(Row{Place: at, Cells: strings.Fields(string(line))})
		})
	}
	file, err := input.Open(t.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	limited := input.Limit(file, MaxRowBytes, "the row")
	text := bufio.NewReader(limited)
	reader := csv.NewReader(text)
	// Excel takes its separator from a first line such as sep=; which is no row.
	if first, _ := text.Peek(6); len(first) == 6 && strings.EqualFold(string(first[:4]), "sep=") && strings.Contains(separators, string(first[4])) && first[5] == '\n' {
		t.separator = rune(first[4])
		_, _ = text.Discard(5) // its line end stays, to be counted
	}
	reader.Comma, reader.TrimLeadingSpace, reader.FieldsPerRecord = t.separator, t.separator != '\t', -1
	for at := (column.Place{File: t.Path}); ; limited.Renew() {
		cells, err := reader.Read()
		row := Row{Cells: cells}
		switch fault, isQuote := errors.AsType[*csv.ParseError](err); {
		case err == io.EOF:
			return nil
		case isQuote:
			at.Line = fault.StartLine
			row.Err = at.Errorf("%w", errQuote)
			if fault.Line > fault.StartLine {
				return row.Err
			}
		case err != nil:
			at.Line++
			return at.Errorf("%w", err)
		default:
			at.Line, _ = reader.FieldPos(0)
			if last, _ := reader.FieldPos(len(cells) - 1); last-at.Line+strings.Count(cells[len(cells)-1], "\n") >= MaxRowLines {
				return at.Errorf("quotes make a row of more than the limit of %d lines", MaxRowLines)
			}
		}
		row.Place = at
		if err := visit(row); err != nil {
			return err
		}
	}
}
