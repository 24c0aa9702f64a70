package models

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/cgt-go/cgt/internal/keyvalue"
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
	return c.apply(entries, FormatVersion)
}

func entriesOfFile(path string) ([]entry, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	entries, err := readEntries(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return entries, nil
}

func readEntries(r io.Reader) (entries []entry, err error) {
	text, err := io.ReadAll(io.LimitReader(r, maxConfigBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxConfigBytes {
		return nil, fmt.Errorf("the settings are longer than the limit of %d bytes", maxConfigBytes)
	}
	documents, err := keyvalue.Documents(text)
	seen := map[string]bool{}
	for _, document := range documents {
		err = cmp.Or(err, document.Each(func(p keyvalue.Pair) error {
			e := entry{key: p.Key, line: p.Line}
			switch {
			case seen[p.Key]:
				return p.Errorf("it is set twice") // in two documents
			case p.Shared:
				return nil // it only holds what aliases take
			case p.IsNull():
			case !p.IsList() && !p.IsMapping():
				e.text, e.items = strings.TrimSpace(p.Value.Value), splitList(p.Value.Value)
			case p.Value.Decode(&e.items) == nil:
				e.text = "[" + strings.Join(e.items, ", ") + "]"
			default:
				return fmt.Errorf("line %d: setting %s: expected a value or a list of values", p.Line, p.Name)
			}
			seen[p.Key] = true
			entries = append(entries, e)
			return nil
		}))
	}
	return entries, err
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
