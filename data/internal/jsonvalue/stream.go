package jsonvalue

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"strings"

	"github.com/cgt-go/cgt/data/internal/column"
)

// EachElement visits the entries of the array in text, which starts at the
// given place, with only one of them in memory. That may have maxBytes, and is
// valid until visit returns. For text that is no array it reports false.
func EachElement(at column.Place, text io.Reader, maxBytes int, visit func(Value) error) (isArray bool, err error) {
	s := scanner{text: bufio.NewReader(text), at: at}
	if b, err := s.nextToken(); err != nil || b != '[' {
		return false, nil
	}
	for first, end := true, byte(','); end == ','; first = false {
		start := s.at
		var cutErr error
		end, cutErr = s.cutElement(maxBytes)
		if cutErr != nil && cutErr != io.EOF {
			return true, cutErr
		}
		if blank := len(bytes.Trim(s.element, space)) == 0; blank && first && end == ']' {
			break
		} else if blank && cutErr == nil {
			return true, start.Errorf("not JSON: a comma too many")
		}
		v, err := Parse(start, s.element)
		if err != nil {
			return true, err
		}
		if cutErr != nil {
			return true, s.at.Errorf("not JSON: the file ends before the list is closed")
		}
		if err := visit(v); err != nil {
			return true, err
		}
	}
	if _, err := s.nextToken(); err != io.EOF {
		return true, cmp.Or(err, s.at.Errorf("not JSON: text follows the end of the list"))
	}
	return true, nil
}

type scanner struct {
	text    *bufio.Reader
	at      column.Place
	element []byte
}

// next returns io.EOF as it is, and any other error with its place.
func (s *scanner) next() (byte, error) {
	b, err := s.text.ReadByte()
	if err != nil && err != io.EOF {
		return 0, s.at.Errorf("%w", err)
	}
	if b == '\n' {
		s.at.Line++
	}
	return b, err
}

func (s *scanner) nextToken() (byte, error) {
	for {
		if b, err := s.next(); err != nil || strings.IndexByte(space, b) < 0 {
			return b, err
		}
	}
}

// cutElement reads up to the array's next comma or its end, and returns which.
func (s *scanner) cutElement(maxBytes int) (end byte, err error) {
	s.element = s.element[:0]
	start, depth, inString, escaped := s.at, 0, false, false
	for len(s.element) <= maxBytes {
		b, err := s.next()
		switch {
		case err != nil:
			return 0, err
		case inString:
			inString, escaped = escaped || b != '"', !escaped && b == '\\'
		case depth == 0 && (b == ',' || b == ']'):
			return b, nil
		case b == '"':
			inString = true
		case b == '[' || b == '{':
			depth++
		case b == ']' || b == '}':
			depth--
		}
		s.element = append(s.element, b)
	}
	return 0, start.Errorf("an entry of the list is longer than the limit of %d MiB", maxBytes>>20)
}
