package models

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxConfigBytes is far above a file that lists every setting and a thousand targets.
const maxConfigBytes = 1 << 20

// entry is one "key: value" of a file, with the value as one text and as the items of a list.
type entry struct {
	key, text string
	items     []string
	line      int
}

// ReadYAML applies the settings in a YAML file of "key: value" lines. Values are
// read as strictly as by [Config.Set]: "epochs: 2.7" is an error. The settings
// that an earlier release stored mean what they meant then.
func (c *Config) ReadYAML(r io.Reader) error {
	entries, err := readEntries(r)
	if err != nil {
		return err
	}
	return c.apply(entries)
}

func readEntries(r io.Reader) (entries []entry, err error) {
	text, err := io.ReadAll(io.LimitReader(r, maxConfigBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxConfigBytes {
		return nil, fmt.Errorf("the settings are longer than the limit of %d bytes", maxConfigBytes)
	}
	seen := map[string]bool{}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return entries, nil
		} else if err != nil {
			return nil, err
		}
		root := document.Content[0]
		if root.Kind != yaml.MappingNode && root.Tag != "!!null" {
			return nil, fmt.Errorf(`line %d: expected lines of the form "key: value"`, root.Line)
		}
		for i := 0; i < len(root.Content); i += 2 {
			key, value := root.Content[i], root.Content[i+1]
			e := entry{key: normalKey(key.Value), line: key.Line}
			if seen[e.key] {
				return nil, fmt.Errorf("line %d: %s is set twice", key.Line, key.Value)
			}
			switch {
			case value.Tag == "!!null":
			case value.Kind == yaml.ScalarNode:
				e.text, e.items = strings.TrimSpace(value.Value), splitList(value.Value)
			case value.Decode(&e.items) == nil:
				e.text = "[" + strings.Join(e.items, ", ") + "]"
			default:
				return nil, fmt.Errorf("line %d: setting %s: expected a value or a list of values", key.Line, key.Value)
			}
			seen[e.key], entries = true, append(entries, e)
		}
	}
}

// YAML returns every setting, with what it means, as ReadYAML reads them.
func (c Config) YAML() []byte {
	root := &yaml.Node{Kind: yaml.MappingNode}
	add := func(key, help string, value reflect.Value) {
		node := &yaml.Node{}
		_ = node.Encode(value.Interface()) // numbers, text and lists of them always encode
		if node.Kind == yaml.SequenceNode {
			node.Style = yaml.FlowStyle
		}
		node.LineComment = help
		root.Content = append(root.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, node)
	}
	add(versionKey, "", reflect.ValueOf(FormatVersion))
	for _, f := range fieldsOf(&c) {
		help := f.tag.Get("help")
		if choices := f.tag.Get("choices"); choices != "" {
			help += " (" + strings.ReplaceAll(choices, ",", ", ") + ")"
		}
		add(f.key, help, f.value)
	}
	d, _ := lookUp(c.Model) // an unknown model has no options
	for _, option := range d.Options {
		add(option.key(), option.help(), option.value(c))
	}
	text, _ := yaml.Marshal(root)
	return text
}
