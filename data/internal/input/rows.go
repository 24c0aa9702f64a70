package input

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"unicode"
)

// MaxRowBytes bounds one line of a table of numbers.
const MaxRowBytes = 1 << 20

// Rows reads a headerless table of numbers, a row a line. Like bufio.Scanner it
// keeps the first error: after one, Next is false and values are zero.
type Rows struct {
	// Path names the file in messages.
	Path string
	// KeepBlank makes Next stop at lines that hold no value too.
	KeepBlank bool

	ctx     context.Context
	file    io.Closer
	scanner *bufio.Scanner
	line    int
	fields  [][]byte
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
	scanner := bufio.NewScanner(text)
	scanner.Buffer(nil, MaxRowBytes)
	scanner.Split(splitLines)
	return &Rows{Path: where, ctx: ctx, file: text, scanner: scanner}, nil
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

// splitLines ends a line at LF, CR LF or CR.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for i, c := range data {
		if c > '\r' {
			continue
		}
		switch {
		case c == '\r' && i+1 == len(data) && !atEOF:
			return 0, nil, nil
		case c == '\r' && i+1 < len(data) && data[i+1] == '\n':
			return i + 2, data[:i], nil
		case c == '\r' || c == '\n':
			return i + 1, data[:i], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// Close releases the file.
func (r *Rows) Close() error { return r.file.Close() }

// Err returns the first error. It names the file and the line.
func (r *Rows) Err() error { return r.err }

// Line returns the number of the current line, from 1.
func (r *Rows) Line() int { return r.line }

// Fail records an error at the current line, unless there is one already.
func (r *Rows) Fail(format string, args ...any) {
	// A damaged archive garbles or cuts a line, which is then not the cause.
	if cause := r.scanner.Err(); cause != nil {
		format, args = "%w", []any{explain(cause)}
	}
	if r.err == nil {
		r.err = fmt.Errorf("%s:%d: %w", r.Path, r.line, fmt.Errorf(format, args...))
	}
}

// Forgive takes back the error, if it lies in the current row alone, so that
// the next row can be read. It returns what it took back.
func (r *Rows) Forgive() (err error) {
	if !r.ended && r.scanner.Err() == nil {
		err, r.err = r.err, nil
	}
	return err
}

func explain(err error) error {
	switch {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("the line is longer than the limit of %d MiB", MaxRowBytes>>20)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errTruncated
	}
	return err
}

// Next moves to the next row, and reports whether there is one.
func (r *Rows) Next() bool {
	for r.err == nil {
		if r.line%(1<<16) == 0 && r.ctx.Err() != nil {
			r.err = r.ctx.Err()
			break
		}
		r.line++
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
