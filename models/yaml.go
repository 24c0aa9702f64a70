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

// ReadYAML applies the settings in a YAML file of "key: value" lines. Values are
// read as strictly as by [Config.Set]: "epochs: 2.7" is an error.
func (c *Config) ReadYAML(r io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(r, maxConfigBytes+1))
	if err != nil {
		return err
	}
	if len(text) > maxConfigBytes {
		return fmt.Errorf("the settings are longer than the limit of %d bytes", maxConfigBytes)
	}
	seen := map[string]bool{}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		root := document.Content[0]
		if root.Kind != yaml.MappingNode && root.Tag != "!!null" {
			return fmt.Errorf(`line %d: expected lines of the form "key: value"`, root.Line)
		}
		for i := 0; i < len(root.Content); i += 2 {
			key, value := root.Content[i], root.Content[i+1]
			if seen[normalKey(key.Value)] {
				return fmt.Errorf("line %d: %s is set twice", key.Line, key.Value)
			}
			seen[normalKey(key.Value)] = true
			if err := c.setYAML(key.Value, value); err != nil {
				return fmt.Errorf("line %d: %w", key.Line, err)
			}
		}
	}
}

func (c *Config) setYAML(key string, value *yaml.Node) error {
	switch {
	case value.Tag == "!!null":
		return c.Set(key, "")
	case value.Kind == yaml.ScalarNode:
		return c.Set(key, value.Value)
	}
	var items []string
	if err := value.Decode(&items); err != nil {
		return fmt.Errorf("setting %s: expected a value or a list of values", key)
	}
	return c.set(key, "["+strings.Join(items, ", ")+"]", items)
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
