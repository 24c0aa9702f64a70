package table

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/lines"
)

// Spaces is the separator of a table whose cells are set apart by white space.
const Spaces = ' '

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
	// Cells have no padding. Where Err is set they are a rough guess.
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
func Open(path string) (*Table, error) {
	var best *Table
	bestRows := -1
	// In a tie the comma loses, as it is the likeliest to be part of a cell.
	for _, separator := range "\t;|," {
		t, err := OpenWith(path, separator)
		if err != nil {
			return nil, err
		}
		width, rows := usualWidth(t.Head)
		if width == 1 {
			rows = 0
		}
		if rows > bestRows {
			best, bestRows = t, rows
		}
	}
	return best, nil
}

// OpenWith is Open for a known separator.
func OpenWith(path string, separator rune) (*Table, error) {
	t, size := &Table{Path: path, separator: separator}, 0
	for row, err := range t.scan() {
		if err != nil {
			return nil, err
		}
		t.Head = append(t.Head, row)
		for _, cell := range row.Cells {
			size += len(cell) + 1
		}
		if len(t.Head) == headRows || size > headBytes && len(t.Head) > 1 {
			break
		}
	}
	if len(t.Head) == 0 {
		return nil, fmt.Errorf("%s: the file is empty", path)
	}
	t.width, _ = usualWidth(t.Head)
	return t, nil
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

// Rows yields the rows below the header. A non-nil error ends it.
func (t *Table) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for row, err := range t.scan() {
			if err == nil {
				// Files that were joined end to end repeat their header.
				if row.Line <= t.headerLine || t.headerLine > 0 && slices.Equal(withoutEmptyTail(row.Cells), t.Columns) {
					continue
				}
				t.fit(&row)
			}
			if !yield(row, err) {
				return
			}
		}
	}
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

// scan yields every row that is not blank.
func (t *Table) scan() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		l, err := lines.Open(t.Path, MaxRowBytes)
		if err != nil {
			yield(Row{}, err)
			return
		}
		defer l.Close()
		s := splitter{separator: t.separator, width: t.width}
		// Excel takes its separator from a first line such as sep=;
		if first, _ := l.Peek(0); len(first) == 5 && strings.EqualFold(first[:4], "sep=") && strings.Contains("\t;|,", first[4:]) {
			s.separator, t.separator = rune(first[4]), rune(first[4])
			l.Skip(1)
		}
		for {
			row := Row{Place: l.Place()}
			if _, ok := l.Peek(0); !ok {
				if err := l.Err(); err != nil {
					yield(row, err)
				}
				return
			}
			if row.Cells, err = s.next(l); err != nil {
				row.Err = row.Errorf("%w", err)
			}
			if len(withoutEmptyTail(row.Cells)) > 0 && !yield(row, nil) {
				return
			}
		}
	}
}
