package jsonvalue

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/transform"

	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
)

// Limits on how deeply arrays and objects nest, on a member's name, and on a run
// of white space, which a json.Decoder passes in quadratic time.
const (
	MaxDepth      = 32
	MaxNameBytes  = 500
	MaxBlankBytes = 64 << 10
)

// infinity is valid JSON, but too large to be read as a number.
const infinity = "1e999"

// EachLine visits the value on each line of a file. With a fault, that value only
// shows where and how the line starts.
func EachLine(path string, visit func(v Value, fault error) error) error {
	return input.EachLine(path, input.MaxLineBytes, func(at column.Place, line []byte) error {
		text, _, err := transform.Bytes(&standardiser{}, bytes.TrimSpace(line))
		switch {
		case err != nil:
		case !utf8.Valid(text):
			err = input.ErrNotUTF8
		case !json.Valid(text):
			err = fmt.Errorf("not JSON: %w", json.Unmarshal(text, new(json.RawMessage)))
		default:
			return visit(Value{at, text}, nil)
		}
		return visit(Value{at, text[:min(len(text), 1)]}, at.Errorf("%w", err))
	})
}

// quoting follows a text in and out of its strings.
type quoting struct{ inString, escaped bool }

// covers takes the next byte, and reports whether it is part of a string.
func (q *quoting) covers(b byte) bool {
	if !q.inString {
		q.inString = b == '"'
		return q.inString
	}
	q.inString, q.escaped = q.escaped || b != '"', !q.escaped && b == '\\'
	return true
}

// standardiser makes Python's NaN and Infinity valid, and keeps to the limits.
type standardiser struct {
	transform.NopResetter
	quoting
	depth, blanks int
}

func (s *standardiser) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for ; read < len(src); read, written = read+1, written+1 {
		if written == len(dst) {
			return written, read, transform.ErrShortDst
		}
		b := src[read]
		dst[written] = b
		if s.blanks++; b > ' ' {
			s.blanks = 0
		}
		switch {
		case s.covers(b):
		case s.blanks > MaxBlankBytes:
			return written, read, fmt.Errorf("white space runs on past the limit of %d KiB", MaxBlankBytes>>10)
		case b == '[' || b == '{':
			if s.depth++; s.depth > MaxDepth {
				return written, read, fmt.Errorf("lists and objects nest deeper than the limit of %d", MaxDepth)
			}
		case b == ']' || b == '}':
			s.depth--
		case b != 'N' && b != 'I':
		case len(dst)-written < len(infinity):
			return written, read, transform.ErrShortDst
		case bytes.HasPrefix(src[read:], []byte("NaN")):
			read, written = read+len("NaN")-1, written+copy(dst[written:], "null")-1
		case bytes.HasPrefix(src[read:], []byte("Infinity")):
			read, written = read+len("Infinity")-1, written+copy(dst[written:], infinity)-1
		case !atEOF && len(src)-read < len("Infinity"):
			return written, read, transform.ErrShortSrc
		}
	}
	return written, read, nil
}
