package lines

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
)

// Reader reads one file's lines.
type Reader struct {
	io.Closer
	scanner  *bufio.Scanner
	maxBytes int
	// searched counts the bytes of the coming line that hold no line end, so
	// that a long line is searched once however many reads it takes.
	searched int
	ahead    []string
	next     column.Place
}

// Open opens a file whose lines have at most maxBytes.
func Open(path string, maxBytes int) (*Reader, error) {
	file, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	r := &Reader{Closer: file, scanner: bufio.NewScanner(file), maxBytes: maxBytes, next: column.Place{File: path, Line: 1}}
	r.scanner.Buffer(nil, maxBytes)
	r.scanner.Split(r.split)
	return r, nil
}

// Place returns where the next line stands.
func (r *Reader) Place() column.Place { return r.next }

// Peek returns the line i places after the next one, if the file has it.
func (r *Reader) Peek(i int) (string, bool) {
	for len(r.ahead) <= i {
		if !r.scanner.Scan() {
			return "", false
		}
		r.ahead = append(r.ahead, r.scanner.Text())
	}
	return r.ahead[i], true
}

// Skip passes n lines that Peek has returned.
func (r *Reader) Skip(n int) {
	r.ahead = r.ahead[n:]
	r.next.Line += n
}

// Err says why Peek found no next line. It is nil at the end of the file.
func (r *Reader) Err() error {
	switch err := r.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return r.next.Errorf("the line is longer than the limit of %d MiB", r.maxBytes>>20)
	case err != nil:
		return r.next.Errorf("%w", err)
	}
	return nil
}

// split is bufio.ScanLines, except that a lone CR ends a line too, and that a
// line cut short by a failed read is withheld.
func (r *Reader) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := len(data)
	if i := bytes.IndexAny(data[r.searched:], "\r\n"); i >= 0 {
		end = r.searched + i
	}
	switch rest := data[end:]; {
	case bytes.HasPrefix(rest, []byte("\r\n")):
		advance = end + 2
	case len(rest) > 1, len(rest) == 1 && (rest[0] == '\n' || atEOF):
		advance = end + 1
	case atEOF && end > 0 && r.scanner.Err() == nil:
		advance = end
	default:
		r.searched = end
		return 0, nil, nil
	}
	r.searched = 0
	return advance, data[:end], nil
}
