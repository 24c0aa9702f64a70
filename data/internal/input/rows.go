package input

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"unicode"

	"github.com/cgt-go/cgt/data/internal/column"
)

// MaxRowBytes bounds one line of a table of numbers.
const MaxRowBytes = 1 << 20

// Rows reads a text by lines, such as a headerless table of numbers. Like
// bufio.Scanner it keeps the first error: after one, Next is false and values are zero.
type Rows struct {
	io.Closer
	// Place is that of the current line.
	column.Place
	// KeepBlank makes Next stop at lines that hold no value too.
	KeepBlank bool

	ctx     context.Context
	scanner *bufio.Scanner
	limit   int
	// searched counts the bytes of the coming line that hold no line end, so
	// that a long line is searched once however many reads it takes.
	searched int
	fields   [][]byte
	// labelWidth is the length of the first row that Labels read.
	labelWidth int
	ended      bool
	err        error
}

// Rows opens a table as Open opens a file. Reading it fails once ctx is done.
func (f *Folder) Rows(ctx context.Context, name string) (*Rows, error) {
	text, where, err := f.Open(name)
	if err != nil {
		return nil, err
	}
	return newRows(ctx, text, where, MaxRowBytes), nil
}

func newRows(ctx context.Context, text io.ReadCloser, path string, limit int) *Rows {
	r := &Rows{Closer: text, Place: column.Place{File: path}, ctx: ctx, scanner: bufio.NewScanner(text), limit: limit}
	r.scanner.Buffer(nil, limit)
	r.scanner.Split(r.cutLine)
	return r
}

// Each calls visit at every row of a table, and returns the first error.
func (f *Folder) Each(ctx context.Context, name string, visit func(*Rows)) error {
	rows, err := f.Rows(ctx, name)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		visit(rows)
	}
	return rows.Err()
}

// EachLine visits the lines of a file that hold more than white space, until visit
// fails. A line has at most limit bytes, which last until the next.
func EachLine(path string, limit int, visit func(column.Place, []byte) error) error {
	text, err := Open(path)
	if err != nil {
		return err
	}
	defer text.Close()
	r := newRows(context.Background(), text, path, limit)
	for r.KeepBlank = true; r.Next(); {
		if line := r.scanner.Bytes(); len(bytes.TrimSpace(line)) > 0 {
			r.err = visit(r.Place, line)
		}
	}
	return r.err
}

// cutLine is bufio.ScanLines, except that it withholds a line cut short by a failed read.
func (r *Rows) cutLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	searched := r.searched
	r.searched = 0
	if i := bytes.IndexByte(data[searched:], '\n'); i >= 0 {
		return searched + i + 1, data[:searched+i], nil
	}
	if atEOF && len(data) > 0 && r.scanner.Err() == nil {
		return len(data), data, nil
	}
	r.searched = len(data)
	return 0, nil, nil
}

// Err returns the first error. It names the file and the line.
func (r *Rows) Err() error { return r.err }

// Fail records an error at the current line, unless there is one already.
func (r *Rows) Fail(format string, args ...any) {
	// A damaged archive garbles or cuts a line, which is then not the cause.
	cause := cmp.Or(r.scanner.Err(), fmt.Errorf(format, args...))
	if errors.Is(cause, bufio.ErrTooLong) {
		cause = errTooLong("the line", int64(r.limit))
	}
	r.err = cmp.Or(r.err, r.Errorf("%w", cause))
}

// Forgive takes back the error, if it lies in the current row alone, so that
// the next row can be read. It returns what it took back.
func (r *Rows) Forgive() (err error) {
	if !r.ended && r.scanner.Err() == nil {
		err, r.err = r.err, nil
	}
	return err
}

// Next moves to the next row, and reports whether there is one.
func (r *Rows) Next() bool {
	for r.err == nil {
		if r.Line%(1<<16) == 0 && r.ctx.Err() != nil {
			r.err = r.ctx.Err()
			break
		}
		r.Line++
		if !r.scanner.Scan() {
			if err := r.scanner.Err(); err != nil {
				r.Fail("%w", err)
			}
			break
		}
		if r.KeepBlank || !r.Blank() {
			return true
		}
	}
	r.ended = true
	return false
}

// Blank reports whether the current line holds nothing but white space and separators.
func (r *Rows) Blank() bool {
	line := r.scanner.Bytes()
	if len(line) > 0 && '0' <= line[0] && line[0] <= '9' {
		return false // as nearly every line of a large file starts
	}
	return !bytes.ContainsFunc(line, func(c rune) bool { return !unicode.IsSpace(c) && c != ',' && c != ';' && c != '"' })
}
