package study

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// pair is one "key: value" of a study's file.
type pair struct {
	// key is spelled as settings are, and name as the user typed it.
	key, name string
	value     *yaml.Node
	line      int
}

func (p pair) errorf(format string, values ...any) error {
	return fmt.Errorf("line %d: %s: %w", p.line, p.name, fmt.Errorf(format, values...))
}

func keyOf(name string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "-", "_")
}

func target(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// rootOf returns the one document in text.
func rootOf(text []byte) (*yaml.Node, error) {
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, errors.New("the study is empty")
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, err
		case document.Content[0].Tag == "!!null":
		case root != nil:
			return nil, fmt.Errorf("line %d: a second document begins, and a file holds one study", document.Line)
		default:
			root = document.Content[0]
		}
	}
}

func pairsOf(node *yaml.Node) ([]pair, error) {
	if node.Kind != yaml.MappingNode {
		return nil, fmt.Errorf(`line %d: expected lines of the form "key: value"`, node.Line)
	}
	var pairs []pair
	seen := map[string]bool{}
	for both := range slices.Chunk(node.Content, 2) {
		p := pair{keyOf(both[0].Value), both[0].Value, target(both[1]), both[0].Line}
		if seen[p.key] {
			return nil, p.errorf("it is set twice")
		}
		seen[p.key], pairs = true, append(pairs, p)
	}
	return pairs, nil
}

// each calls read for each pair of a mapping, up to the first error.
func each(node *yaml.Node, read func(pair) error) error {
	pairs, err := pairsOf(node)
	for i := 0; err == nil && i < len(pairs); i++ {
		err = read(pairs[i])
	}
	return err
}

// items returns the value's items, each under the same key. A value that is no
// list counts as a list of one.
func (p pair) items() []pair {
	if p.value.Kind != yaml.SequenceNode {
		return []pair{p}
	}
	items := make([]pair, len(p.value.Content))
	for i, node := range p.value.Content {
		items[i] = pair{p.key, p.name, target(node), node.Line}
	}
	return items
}

func (p pair) text() (string, error) {
	if p.value.Kind != yaml.ScalarNode || p.value.Tag == "!!null" || strings.TrimSpace(p.value.Value) == "" {
		return "", p.errorf("expected a single value")
	}
	return strings.TrimSpace(p.value.Value), nil
}

func (p pair) texts() (texts []string, err error) {
	for _, item := range p.items() {
		text, err := item.text()
		if err != nil {
			return nil, err
		}
		texts = append(texts, text)
	}
	return texts, nil
}

func (p pair) count(most int) (int, error) {
	n, err := strconv.Atoi(p.value.Value)
	if err != nil || n < 1 || n > most {
		return 0, p.errorf("%q is not a whole number between 1 and %d", p.value.Value, most)
	}
	return n, nil
}
