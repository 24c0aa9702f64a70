package jsonvalue

import (
	"bytes"
	"encoding/json"
	"errors"
	"iter"
	"unicode/utf8"

	"github.com/cgt-go/cgt/data/internal/column"
)

// Limits on how deeply arrays and objects nest, and on a member's name.
const (
	MaxDepth     = 32
	MaxNameBytes = 500
)

const (
	space = " \t\r\n"
	// infinity is valid JSON, but too large to be read as a number.
	infinity = "1e999"
)

// Parse checks text, which starts at the given place and holds one value.
func Parse(at column.Place, text []byte) (Value, error) {
	text, err := standardise(at, text)
	if err != nil {
		return Value{}, err
	}
	if json.Valid(text) {
		return trimmed(at, text), nil
	}
	err = json.Unmarshal(text, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at.Line += lineEnds(text[:max(syntax.Offset-1, 0)])
	}
	return Value{}, at.Errorf("not JSON: %w", err)
}

// standardise makes Python's NaN and Infinity valid, and refuses deep nesting
// and text that is not UTF-8.
func standardise(at column.Place, text []byte) ([]byte, error) {
	if !utf8.Valid(text) {
		for line := range bytes.Lines(text) {
			if !utf8.Valid(line) {
				break
			}
			at.Line++
		}
		return nil, at.Errorf("the text is not UTF-8: save the file as UTF-8")
	}
	var standard []byte
	depth, copied := 0, 0
	replace := func(i int, word, with string) {
		if i >= copied && bytes.HasPrefix(text[i:], []byte(word)) {
			standard, copied = append(append(standard, text[copied:i]...), with...), i+len(word)
		}
	}
	for i, b := range outsideStrings(text) {
		switch b {
		case '[', '{':
			if depth++; depth > MaxDepth {
				at.Line += lineEnds(text[:i])
				return nil, at.Errorf("lists and objects nest deeper than the limit of %d", MaxDepth)
			}
		case ']', '}':
			depth--
		case 'N':
			replace(i, "NaN", "null")
		case 'I':
			replace(i, "Infinity", infinity)
		}
	}
	if copied == 0 {
		return text, nil
	}
	return append(standard, text[copied:]...), nil
}

// outsideStrings yields the bytes of text that are no part of a string.
func outsideStrings(text []byte) iter.Seq2[int, byte] {
	return func(yield func(int, byte) bool) {
		inString := false
		for i := 0; i < len(text); i++ {
			switch b := text[i]; {
			case b == '"':
				inString = !inString
			case inString && b == '\\':
				i++
			case !inString && !yield(i, b):
				return
			}
		}
	}
}

// trimmed returns the value in text, which starts at the given place.
func trimmed(at column.Place, text []byte) Value {
	raw := bytes.TrimLeft(text, space)
	at.Line += lineEnds(text[:len(text)-len(raw)])
	return Value{at, bytes.TrimRight(raw, space)}
}

func lineEnds(text []byte) int { return bytes.Count(text, []byte{'\n'}) }
