package jsonvalue

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/cgt-go/cgt/data/internal/column"
)

// Value is a valid JSON value. The zero Value stands for an absent one, and
// behaves as null.
type Value struct {
	column.Place
	Raw json.RawMessage
}

// Member is a named value in an object.
type Member struct {
	Name string
	Value
}

// Object holds an object's members in order.
type Object []Member

// Get returns the member with the first of names that is not null, whatever
// its letter case.
func (o Object) Get(names ...string) Value {
	for _, name := range names {
		for _, m := range o {
			if strings.EqualFold(m.Name, name) && !m.IsNull() {
				return m.Value
			}
		}
	}
	return Value{}
}

func (v Value) startsWith(b byte) bool { return len(v.Raw) > 0 && v.Raw[0] == b }

// IsNull reports whether v is null, NaN or absent.
func (v Value) IsNull() bool { return len(v.Raw) == 0 || v.startsWith('n') }

// IsList reports whether v is an array.
func (v Value) IsList() bool { return v.startsWith('[') }

// IsObject reports whether v is an object.
func (v Value) IsObject() bool { return v.startsWith('{') }

// IsText reports whether v is a string, true or false.
func (v Value) IsText() bool { return v.startsWith('"') || v.startsWith('t') || v.startsWith('f') }

// Text returns a string's content without padding, "" for null, and anything
// else as compact JSON.
func (v Value) Text() string {
	switch {
	case v.IsNull():
		return ""
	case v.startsWith('"'):
		var text string
		_ = json.Unmarshal(v.Raw, &text) // a Value is valid
		return strings.TrimSpace(text)
	case v.IsList(), v.IsObject():
		var compact bytes.Buffer
		_ = json.Compact(&compact, v.Raw)
		return compact.String()
	case string(v.Raw) == infinity:
		return "Infinity"
	}
	return string(v.Raw)
}

// Elements returns the entries of an array, and nil for anything else.
func (v Value) Elements() []Value {
	if !v.IsList() {
		return nil
	}
	return v.children()
}

// Members returns the members of an object. A repeated name is an error.
func (v Value) Members() (Object, error) {
	if !v.IsObject() {
		return nil, v.Errorf("found %s where an object in braces belongs", column.Quote(string(v.Raw)))
	}
	children, seen := v.children(), map[string]bool{}
	object := make(Object, len(children)/2)
	for i := range object {
		name := children[2*i].Text()
		key := strings.ToLower(name)
		if len(name) > MaxNameBytes {
			return nil, children[2*i].Errorf("the name %s is longer than the limit of %d bytes", column.Quote(name), MaxNameBytes)
		}
		if seen[key] {
			return nil, children[2*i].Errorf("%s occurs twice in one object: rename or remove one", column.Quote(name))
		}
		object[i], seen[key] = Member{name, children[2*i+1]}, true
	}
	return object, nil
}

// children cuts an array or object at its own commas and colons. Unlike package
// json, this keeps each part's line and copies nothing.
func (v Value) children() []Value {
	var children []Value
	var quotes quoting
	// start is 0 between children.
	depth, line, start, at := 0, v.Line, 0, v.Place
	for i, b := range v.Raw {
		isQuoted := quotes.covers(b)
		switch {
		case isQuoted:
		case b == '[' || b == '{':
			depth++
		case b == ']' || b == '}':
			depth--
		}
		switch {
		case b == '\n':
			line++
		case i == 0 || b == ' ' || b == '\t':
		case !isQuoted && (depth == 0 || depth == 1 && (b == ',' || b == ':')):
			if start > 0 {
				children, start = append(children, Value{at, bytes.TrimSpace(v.Raw[start:i])}), 0
			}
		case start == 0:
			start, at.Line = i, line
		}
	}
	return children
}

// Leaves returns the values in a list and the lists within it, or else v alone.
func (v Value) Leaves() []Value {
	if !v.IsList() {
		return []Value{v}
	}
	var leaves []Value
	for _, element := range v.Elements() {
		leaves = append(leaves, element.Leaves()...)
	}
	return leaves
}
