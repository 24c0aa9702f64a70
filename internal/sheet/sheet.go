// Package sheet writes CSV that is safe to open in a spreadsheet.
package sheet

import (
	"encoding/csv"
	"io"
	"math"
	"regexp"
	"strconv"
)

var (
	formula = regexp.MustCompile(`^(\s*[=+\-@]|[\t\r])`)
	number  = regexp.MustCompile(`^[+-](\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
)

// Writer writes rows. It keeps its first error for Flush.
type Writer struct {
	csv *csv.Writer
	row []string
}

// NewWriter returns a Writer to w.
func NewWriter(w io.Writer) *Writer { return &Writer{csv: csv.NewWriter(w)} }

// Write adds a row. A cell that a spreadsheet would take for a formula gets a
// leading apostrophe, and a signed number does not.
func (w *Writer) Write(cells []string) {
	w.row = w.row[:0]
	for _, cell := range cells {
		if formula.MatchString(cell) && !number.MatchString(cell) {
			cell = "'" + cell
		}
		w.row = append(w.row, cell)
	}
	_ = w.csv.Write(w.row) // Flush reports it
}

// Flush writes what is buffered, and returns the first error.
func (w *Writer) Flush() error {
	w.csv.Flush()
	return w.csv.Error()
}

// Number formats x to the precision of a model, and NaN as an empty cell.
func Number(x float64) string {
	if math.IsNaN(x) {
		return ""
	}
	if size := math.Abs(x); size >= 1e6 && size < 1e15 {
		return strconv.FormatFloat(x, 'f', 1, 64)
	}
	return strconv.FormatFloat(x, 'g', 7, 64)
}
