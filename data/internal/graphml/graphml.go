package graphml

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/property"
)

// MaxDepth bounds how deeply elements nest.
const MaxDepth = 100

// Extension is that of the files in a folder.
const Extension = ".graphml"

// Open opens a file of one or more graphs, or a folder of such files.
func Open(path string, o data.Options) (*input.Source, error) {
	d := &property.Dataset{}
	return d.Stream("GraphML", path, Extension, o, func(path string, done func(*property.Graph) error) error {
		return (&parser{dataset: d, done: done, path: path}).readFile()
	})
}

// parser descends through one file.
type parser struct {
	dataset *property.Dataset
	done    func(*property.Graph) error
	decoder *xml.Decoder
	path    string
	depth   int
	keys    keys
}

// element is a start tag and where it stands.
type element struct {
	xml.StartElement
	column.Place
}

func (e element) attribute(name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (p *parser) readFile() error {
	file, err := input.Open(p.path)
	if err != nil {
		return err
	}
	defer file.Close()
	p.decoder = xml.NewDecoder(file)
	p.decoder.CharsetReader = func(label string, text io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf") {
			return text, nil // input.Open has decoded it
		}
		return charset.NewReaderLabel(label, text)
	}
	_, err = p.content(func(root element) error {
		if root.Name.Local != "graphml" {
			return root.Errorf("not GraphML: the root element is <%s>, not <graphml>", root.Name.Local)
		}
		p.keys = keys{map[string]key{}, map[property.Owner][]property.Value{}}
		_, err := p.content(p.topLevel)
		return err
	})
	return err
}

func (p *parser) topLevel(e element) error {
	switch e.Name.Local {
	case "key":
		return p.key(e)
	case "graph":
		return p.graph(e)
	}
	return p.skip(e)
}

// content reads to the end of the current element and returns its own text. It
// calls child for each element within, which must read that one to its end.
func (p *parser) content(child func(element) error) (string, error) {
	p.depth++
	defer func() { p.depth-- }()
	var text strings.Builder
	for {
		line, _ := p.decoder.InputPos()
		at := column.Place{File: p.path, Line: line}
		token, err := p.decoder.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			at.Line, err = syntax.Line, fmt.Errorf("not XML: %s", syntax.Msg)
		}
		if err != nil && err != io.EOF {
			return "", at.Errorf("%w", err)
		}
		switch token := token.(type) {
		case nil, xml.EndElement:
			return strings.TrimSpace(text.String()), nil
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			if p.depth > MaxDepth {
				return "", at.Errorf("elements nest deeper than the limit of %d", MaxDepth)
			}
			if err := child(element{token, at}); err != nil {
				return "", err
			}
		}
	}
}

func (p *parser) skip(element) error {
	_, err := p.content(p.skip)
	return err
}

func (p *parser) graph(e element) error {
	g := &property.Graph{ID: e.attribute("id")}
	if g.ID == "G" {
		g.ID = "" // what igraph and yEd call every graph
	}
	values, err := p.members(g, e)
	if err != nil {
		return err
	}
	if err := p.dataset.Describe(g, e.Place, values); err != nil {
		return err
	}
	return p.done(g)
}

// members adds to g the nodes and edges within e, and returns e's own data. A
// graph inside a node, which is how yEd stores a group, becomes part of g.
func (p *parser) members(g *property.Graph, e element) ([]property.Value, error) {
	if e.attribute("edgedefault") == "directed" || e.attribute("directed") == "true" {
		p.dataset.Directed = true
	}
	var values []property.Value
	_, err := p.content(func(child element) error {
		switch child.Name.Local {
		case "data":
			text, err := p.content(p.skip)
			value, ok, keyErr := p.keys.value(child, text)
			if g.Fail(keyErr); ok {
				values = append(values, value)
			}
			return err
		case "node", "edge", "graph":
			return p.member(g, child)
		case "hyperedge":
			g.Fail(child.Errorf("hyperedges are not supported: write each as a node with edges"))
		}
		return p.skip(child)
	})
	return p.keys.withDefaults(property.Owner(e.Name.Local), values), err
}

func (p *parser) member(g *property.Graph, e element) error {
	values, err := p.members(g, e)
	switch {
	case err != nil || e.Name.Local == "graph":
		return err
	case e.Name.Local == "node":
		return p.dataset.AddNode(g, e.Place, e.attribute("id"), values)
	}
	return p.dataset.AddEdge(g, e.Place, e.attribute("source"), e.attribute("target"), values)
}
