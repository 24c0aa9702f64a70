package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data/internal/column"
)

// Spaces is the separator of a table whose cells are set apart by white space.
const Spaces = ' '

// In a tie the comma loses, as it is the likeliest to be part of a cell.
const separators = "\t;|,"

// headRows and headBytes bound the rows from which a table's layout is judged.
const (
	headRows  = 100
	headBytes = 1 << 20
)

// Table is a file of delimited text. It holds no open file: each pass over its
// rows reads the file again.
type Table struct {
	Path string
	// Head holds the first rows that are not blank, titles and header included.
	Head []Row
	// Columns is set by SetHeader or SetColumns. A name may be empty.
	Columns []string

	separator rune
	// width is the usual number of cells in a row.
	width int
	// headerLine is 0 where there is no header.
	headerLine int
}

// Row is a row that is not blank.
type Row struct {
	column.Place
	// Cells have no padding. Where Err is set, some may be lacking.
	Cells []string
	// Err names the place and says why the row cannot be trusted.
	Err error
}

// Cell returns cell i, or "" if there is none.
func (r Row) Cell(i int) string {
	if i < 0 || i >= len(r.Cells) {
		return ""
	}
	return r.Cells[i]
}

// Open reads the head of a table, and takes the separator that gives the most
// rows one width. The caller then calls SetHeader or SetColumns.
func Open(path string) (best *Table, err error) {
	bestRows := -1
	for _, separator := range separators {
		t, fault := OpenWith(path, separator) // which may be the separator's
		width, rows := usualWidth(t.Head)
		if width <= 1 {
			rows = 0
		}
		if rows > bestRows {
			best, bestRows, err = t, rows, fault
		}
	}
	return best, err
}

var errEnough = errors.New("the head has been read")

// OpenWith is Open for a known separator. With an error, Head has the rows above it.
func OpenWith(path string, separator rune) (*Table, error) {
	t, size := &Table{Path: path, separator: separator}, 0
	err := t.scan(func(row Row) error {
		t.Head = append(t.Head, row)
		for _, cell := range row.Cells {
			size += len(cell) + 1
		}
		if len(t.Head) == headRows || size > headBytes && len(t.Head) > 1 {
			return errEnough
		}
		return nil
	})
	t.width, _ = usualWidth(t.Head)
	switch {
	case err == errEnough:
		err = nil
	case err == nil && len(t.Head) == 0:
		err = fmt.Errorf("%s: the file is empty", path)
	}
	return t, err
}

// usualWidth returns the commonest number of cells, and how many rows have it.
func usualWidth(rows []Row) (width, count int) {
	counts := map[int]int{}
	for _, row := range rows {
		n := len(row.Cells)
		if counts[n]++; counts[n] > count || counts[n] == count && n > width {
			width, count = n, counts[n]
		}
	}
	return width, count
}

// Width returns the usual number of cells in a row.
func (t *Table) Width() int { return t.width }

// IsFull tells a header from a title, which leaves most of its row empty.
func (t *Table) IsFull(row Row) bool {
	filled := func(r Row) int {
		return len(slices.DeleteFunc(slices.Clone(r.Cells), func(cell string) bool { return cell == "" }))
	}
	return 2*filled(row) > min(t.width, filled(t.Head[len(t.Head)-1]))
}

// FirstFull returns the row that looks most like a header.
func (t *Table) FirstFull() Row { return t.Head[max(0, slices.IndexFunc(t.Head, t.IsFull))] }

// SetHeader makes a row of Head the header. The rows above it are titles.
func (t *Table) SetHeader(header Row) error {
	if header.Err != nil {
		return header.Err
	}
	if len(header.Cells) > column.Max {
		return header.Errorf("more than the limit of %d columns", column.Max)
	}
	seen := map[string]int{}
	for i, name := range header.Cells {
		key := strings.ToLower(name)
		if first, ok := seen[key]; ok && name != "" {
			return header.Errorf("columns %d and %d are both named %s: rename or remove one", first+1, i+1, column.Quote(name))
		}
		seen[key] = i
	}
	t.Columns, t.headerLine = withoutEmptyTail(header.Cells), header.Line
	below := slices.DeleteFunc(slices.Clone(t.Head), func(r Row) bool { return r.Line <= header.Line })
	// Rows may all end in a separator, but one row with a cell too many is ragged.
	t.width, _ = usualWidth(below)
	if t.width < len(t.Columns) || slices.ContainsFunc(below, func(r Row) bool { return len(r.Cells) == len(header.Cells) }) {
		t.width = len(header.Cells)
	}
	return nil
}

// SetColumns names the columns of a table that has no header.
func (t *Table) SetColumns(names []string) { t.Columns, t.width = names, len(names) }

func withoutEmptyTail(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// Each visits the rows below the header, until visit fails.
func (t *Table) Each(visit func(Row) error) error {
	return t.scan(func(row Row) error {
		// Files that were joined end to end repeat their header.
		if row.Line <= t.headerLine || t.headerLine > 0 && slices.Equal(withoutEmptyTail(row.Cells), t.Columns) {
			return nil
		}
		t.fit(&row)
		return visit(row)
	})
}

// fit marks a row that is ragged.
func (t *Table) fit(row *Row) {
	n, want := len(row.Cells), len(t.Columns)
	switch {
	case row.Err != nil, n == want, n == t.width && len(withoutEmptyTail(row.Cells)) <= want:
	case t.separator == Spaces && want == 2:
		// The second cell is a name, which may be absent or hold spaces.
		row.Cells = []string{row.Cells[0], strings.Join(row.Cells[1:], " ")}
	case n < want:
		row.Err = row.Errorf("%d cells for %d columns in %s: write a separator for each empty cell", n, want, t.quote(row))
	default:
		row.Err = row.Errorf("%d cells for %d columns in %s: name every column, and put quotes around a cell that holds the separator", n, want, t.quote(row))
	}
}

func (t *Table) quote(row *Row) string {
	return column.Quote(strings.Join(row.Cells, string(t.separator)))
}
