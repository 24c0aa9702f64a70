package graphml

import (
	"cmp"
	"strings"

	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/property"
)

// key declares an attribute.
type key struct {
	name, kind string
	// drawing is set for yEd's shapes and colours, which are no attributes.
	drawing bool
}

// keys holds one file's declarations.
type keys struct {
	byID     map[string]key
	defaults map[property.Owner][]property.Value
}

func (p *parser) key(e element) error {
	id := e.attribute("id")
	k := key{name: cmp.Or(e.attribute("attr.name"), id), kind: e.attribute("attr.type"), drawing: e.attribute("yfiles.type") != ""}
	if _, ok := p.keys.byID[id]; ok || id == "" {
		return e.Errorf("key id %s is empty or already in use", column.Quote(id))
	}
	if len(p.keys.byID) == column.Max {
		return e.Errorf("more than the limit of %d keys", column.Max)
	}
	p.keys.byID[id] = k
	_, err := p.content(func(child element) error {
		text, err := p.content(p.skip)
		if child.Name.Local != "default" || text == "" || k.drawing {
			return err
		}
		for _, owner := range []property.Owner{property.Graphs, property.Nodes, property.Edges} {
			if domain := cmp.Or(e.attribute("for"), "all"); domain == "all" || domain == string(owner) {
				p.keys.defaults[owner] = append(p.keys.defaults[owner], k.value(text))
			}
		}
		return err
	})
	return err
}

func (k key) value(text string) property.Value {
	v := property.Value{Name: column.Name{Text: k.name}, Text: text, Quoted: k.kind == "string" || k.kind == "boolean"}
	if k.kind == "boolean" {
		v.Text = cmp.Or(map[string]string{"0": "false", "1": "true"}[text], strings.ToLower(text))
	}
	return v
}

// value returns the attribute that a data element gives, if it gives one.
func (ks keys) value(data element, text string) (property.Value, bool, error) {
	k, ok := ks.byID[data.attribute("key")]
	if !ok {
		return property.Value{}, false, data.Errorf("no <key> above declares %s", column.Quote(data.attribute("key")))
	}
	return k.value(text), !k.drawing, nil
}

// withDefaults adds the default of each attribute that values lack. It goes by
// name, since NetworkX declares one key for each type that an attribute takes.
func (ks keys) withDefaults(owner property.Owner, values []property.Value) []property.Value {
	if len(ks.defaults[owner]) == 0 {
		return values
	}
	given := map[column.Name]bool{}
	for _, v := range values {
		given[v.Name] = true
	}
	for _, v := range ks.defaults[owner] {
		if !given[v.Name] {
			v.Default = true
			values, given[v.Name] = append(values, v), true
		}
	}
	return values
}
