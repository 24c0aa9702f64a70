// Package keyvalue reads the YAML of settings and studies as pairs of a key and a
// value, in order and with their lines. Aliases and merge keys are resolved, and a
// value stays text, for its setting to judge.
package keyvalue

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxKeys bounds one mapping, whose keys package yaml compares each with each.
const maxKeys = 1000

// Pair is one "key: value", an item of a list, or a whole document.
type Pair struct {
	// Key is spelled as by [Key], and Name as the user typed it.
	Key, Name string
	Value     *yaml.Node
	Line      int
	// Shared is set for a mapping to which an alias refers, as in "defaults: &d {lr: 1}".
	Shared bool

	aliased map[string]bool // the document's anchors that are in use
}

// Key returns the one spelling of a key.
func Key(name string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "-", "_")
}

// Documents returns those in text that are not empty.
func Documents(text []byte) (documents []Pair, err error) {
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); err == io.EOF {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		p := Pair{Value: document.Content[0], Line: document.Line, aliased: map[string]bool{}}
		if err := p.survey(p.Value); err != nil {
			return nil, err
		}
		// Only in decoding it all does the library refuse aliases that loop or multiply.
		if err := document.Decode(new(any)); err != nil {
			return nil, err
		}
		if !p.IsNull() {
			documents = append(documents, p)
		}
	}
}

// survey notes the aliases within node, and refuses a key in two spellings.
func (p Pair) survey(node *yaml.Node) error {
	if node.Kind == yaml.AliasNode {
		p.aliased[node.Value] = true
	}
	seen := map[string]bool{}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 {
			key := Pair{Name: child.Value, Line: child.Line}
			switch {
			case child.Kind != yaml.ScalarNode || child.Tag == "!!null":
				return fmt.Errorf("line %d: a key must be a name", child.Line)
			case seen[Key(key.Name)]:
				return key.Errorf("it is set twice")
			case len(seen) == maxKeys:
				return key.Errorf("more than the limit of %d keys", maxKeys)
			}
			seen[Key(key.Name)] = true
		}
		if err := p.survey(child); err != nil {
			return err
		}
	}
	return nil
}

func (p Pair) child(name string, value *yaml.Node, line int) Pair {
	shared := value.Kind == yaml.MappingNode && p.aliased[value.Anchor]
	return Pair{Key(name), name, cmp.Or(value.Alias, value), line, shared, p.aliased}
}

// Each calls read for the pairs of a mapping, up to the first error. They come in
// the order in which their values stand in the file, merged ones too.
func (p Pair) Each(read func(Pair) error) error {
	var values map[string]yaml.Node
	if !p.IsMapping() || p.Value.Decode(&values) != nil {
		return fmt.Errorf(`line %d: expected lines of the form "key: value"`, p.Value.Line)
	}
	lines := map[string]int{}
	for own := range slices.Chunk(p.Value.Content, 2) {
		lines[own[0].Value] = own[0].Line
	}
	for _, name := range slices.SortedFunc(maps.Keys(values), func(a, b string) int {
		return cmp.Or(values[a].Line-values[b].Line, values[a].Column-values[b].Column)
	}) {
		value := values[name]
		if err := read(p.child(name, &value, cmp.Or(lines[name], value.Line))); err != nil {
			return err
		}
	}
	return nil
}

// Items returns the value's items, each under the same key. A value that is no
// list counts as a list of one.
func (p Pair) Items() (items []Pair) {
	if !p.IsList() {
		return []Pair{p}
	}
	for _, node := range p.Value.Content {
		items = append(items, p.child(p.Name, node, node.Line))
	}
	return items
}

// IsMapping reports whether the value holds pairs.
func (p Pair) IsMapping() bool { return p.Value.Kind == yaml.MappingNode }

// IsList reports whether the value holds items.
func (p Pair) IsList() bool { return p.Value.Kind == yaml.SequenceNode }

// IsNull reports whether the value is left out.
func (p Pair) IsNull() bool { return p.Value.Tag == "!!null" }

// Text returns a single value that is not empty.
func (p Pair) Text() (string, error) {
	if text := strings.TrimSpace(p.Value.Value); text != "" && !p.IsNull() {
		return text, nil
	}
	return "", p.Errorf("expected a single value")
}

// Errorf returns an error that starts with the line and the key.
func (p Pair) Errorf(format string, values ...any) error {
	return fmt.Errorf("line %d: %s: %w", p.Line, p.Name, fmt.Errorf(format, values...))
}
