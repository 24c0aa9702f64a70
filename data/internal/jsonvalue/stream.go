package jsonvalue

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
)

// Each visits the values of a file, with one in memory at a time: the entries of
// its list, or else the values that follow one another.
func Each(path string, visit func(Value) error) error {
	file, err := input.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	standard := transform.NewReader(transform.NewReader(file, encoding.UTF8Validator), &standardiser{})
	text := input.Limit(standard, input.MaxLineBytes, "the graph")
	s := &stream{at: column.Place{File: path, Line: 1}}
	s.Decoder = json.NewDecoder(io.TeeReader(text, &s.ahead))

	isList := s.More() && bytes.HasPrefix(bytes.TrimSpace(s.ahead.Bytes()), []byte("["))
	if isList {
		_, _ = s.Token() // the bracket that was just seen
	}
	for s.More() {
		var raw json.RawMessage
		if err := s.Decode(&raw); err != nil {
			return s.explain(err)
		}
		s.advance()
		text.Renew()
		if err := visit(Value{column.Place{File: path, Line: s.at.Line - lineEnds(raw)}, raw}); err != nil {
			return err
		}
	}
	if isList {
		if _, err := s.Token(); err != nil {
			return s.explain(err)
		}
	}
	if _, err := s.Token(); err != io.EOF {
		return s.explain(cmp.Or(err, errors.New("not JSON: text follows the end of the list")))
	}
	return nil
}

// stream is a decoder that knows its line.
type stream struct {
	*json.Decoder
	// ahead holds what has been read beyond offset, which is on the line at.
	ahead  bytes.Buffer
	offset int64
	at     column.Place
}

func (s *stream) advance() {
	s.at.Line += lineEnds(s.ahead.Next(int(s.InputOffset() - s.offset)))
	s.offset = s.InputOffset()
}

// explain gives an error of the decoder its line.
func (s *stream) explain(err error) error {
	s.advance()
	rest := s.ahead.Bytes()
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		// A decoder's offsets leave out its tokens, so the value is checked again alone.
		if again, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(rest, new(json.RawMessage))); ok && again.Error() == err.Error() {
			s.at.Line += lineEnds(rest[:again.Offset-1])
		}
		return s.at.Errorf("not JSON: %w", err)
	}
	switch err {
	case io.EOF, io.ErrUnexpectedEOF:
		return s.at.Errorf("not JSON: the file ends before a list or an object is closed")
	case encoding.ErrInvalidUTF8:
		s.at.Line, err = s.at.Line+lineEnds(rest), input.ErrNotUTF8
	}
	return s.at.Errorf("%w", err)
}

func lineEnds(text []byte) int { return bytes.Count(text, []byte{'\n'}) }
