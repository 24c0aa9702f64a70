package input

import (
	"bytes"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
)

// split returns the current row's values, which last until Next. Commas part
// them or, as spreadsheets and NumPy also write, semicolons, tabs or spaces.
func (r *Rows) split() [][]byte {
	line := r.scanner.Bytes()
	r.fields = r.fields[:0]
	if separator := separatorOf(line); separator == nil {
		r.fields = append(r.fields, bytes.Fields(line)...)
	} else {
		for field := range bytes.SplitSeq(line, separator) {
			r.fields = append(r.fields, field)
		}
	}
	for i, field := range r.fields {
		r.fields[i] = bytes.Trim(field, " \t\"")
	}
	if len(r.fields) > column.Max {
		r.Fail("more than the limit of %d values in a row", column.Max)
		return nil
	}
	if len(r.fields) == 2 && len(r.fields[1]) > 1 && r.fields[1][0] == '0' && loneFraction.Match(line) {
		r.Fail("%.40q looks like one number with a decimal comma: write a decimal point", line)
	}
	return r.fields
}

// loneFraction matches 1,05, whose zero shows that it is not two values.
var loneFraction = regexp.MustCompile(`^[\s"]*[+-]?\d+,0\d+[\s"]*$`)

// separatorOf returns nil for spaces. Beside semicolons or tabs, a comma is a
// decimal comma.
func separatorOf(line []byte) []byte {
	line = bytes.TrimSpace(line)
	for _, separator := range separators {
		if bytes.Contains(line, separator) {
			return separator
		}
	}
	return nil
}

var separators = [][]byte{[]byte(";"), []byte(",\t"), []byte("\t"), []byte(",")}

// number parses a field as a finite number.
func (r *Rows) number(field []byte) float64 {
	x, err := strconv.ParseFloat(withPoint(field), 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) || bytes.ContainsAny(field, "xX_") {
		r.Fail("%.40q is not a finite number", field)
		return 0
	}
	return x
}

// withPoint returns a field with its decimal comma, if any, as a point.
func withPoint(field []byte) string { return strings.Replace(string(field), ",", ".", 1) }

// filled is split for a table without missing values, where an empty last field
// can only be a separator at the end of the line.
func (r *Rows) filled() [][]byte {
	fields := r.split()
	if last := len(fields) - 1; last > 0 && len(fields[last]) == 0 {
		return fields[:last]
	}
	return fields
}

// AppendNumbers adds the current row to columns, which it creates if they are
// nil. A faulty row takes its place in them too.
func (r *Rows) AppendNumbers(columns []graph.Column) []graph.Column {
	fields := r.filled()
	if columns == nil {
		columns = make([]graph.Column, len(fields))
	}
	if len(fields) != len(columns) {
		r.Fail("%d values, where earlier lines have %d", len(fields), len(columns))
		fields = make([][]byte, len(columns))
	}
	for i, field := range fields {
		columns[i].Numbers = append(columns[i].Numbers, r.number(field))
	}
	return columns
}

// Labels returns the current row's numbers as they were typed. A blank or NaN
// is a missing label, which is the empty string.
func (r *Rows) Labels() []string {
	fields := r.split()
	if r.labelWidth == 0 {
		r.labelWidth = len(fields)
	} else if len(fields) != r.labelWidth {
		r.Fail("%d values, where earlier lines have %d", len(fields), r.labelWidth)
	}
	labels := make([]string, len(fields))
	for i, field := range fields {
		if len(field) > 0 && !bytes.EqualFold(field, []byte("nan")) {
			r.number(field)
			labels[i] = withPoint(field)
		}
	}
	return labels
}

// LabelColumns counts the columns of rows from Labels, up to the last that has
// a label: a separator at the end of each line makes no target.
func LabelColumns(rows [][]string) int {
	count := 1
	for _, row := range rows {
		for i := count; i < len(row); i++ {
			if row[i] != "" {
				count = i + 1
			}
		}
	}
	return count
}

// Ints fills values with the current row, which must be that many whole numbers.
func (r *Rows) Ints(values []int) {
	if plainInts(r.scanner.Bytes(), values) {
		return
	}
	clear(values)
	fields := r.filled()
	if len(fields) != len(values) {
		r.Fail("%.40q: expected %d whole number(s)", r.scanner.Bytes(), len(values))
		return
	}
	for i, field := range fields {
		x := r.number(field)
		if x != math.Trunc(x) || math.Abs(x) > math.MaxInt32 {
			r.Fail("%.40q is not a whole number below 2³¹", field)
			return
		}
		values[i] = int(x)
	}
}

// plainInts is the fast path of Ints, for lines such as "17, 4". An edge list
// has tens of millions of them.
func plainInts(line []byte, values []int) bool {
	at := 0
	for i := range values {
		if i > 0 {
			if at == len(line) || line[at] != ',' {
				return false
			}
			if at++; at < len(line) && line[at] == ' ' {
				at++
			}
		}
		start, value := at, 0
		for _, c := range line[start:] {
			digit := c - '0'
			if digit > 9 {
				break
			}
			value, at = value*10+int(digit), at+1
		}
		if at == start || at-start > 9 {
			return false
		}
		values[i] = value
	}
	return at == len(line)
}
