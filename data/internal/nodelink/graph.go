package nodelink

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/jsonvalue"
	"github.com/cgt-go/cgt/data/internal/property"
)

// readGraph fills g. Its error ends the reading: a fault in the graph
// itself is kept with it.
func (r *reader) readGraph(g *property.Graph, v jsonvalue.Value) error {
	object, err := v.Members()
	if err != nil {
		g.Fail(err)
		return nil
	}
	r.Directed = r.Directed || object.Get("directed").Text() == "true"
	nodes, edges := object.Get("nodes"), object.Get("edges", "links")
	if !nodes.IsList() || !edges.IsList() {
		g.Fail(v.Errorf(`a node-link graph needs a list "nodes" and a list "edges" or "links"; a file with "edge_index" is JSON Lines, and ends in .jsonl`))
		return nil
	}
	if err := r.Describe(g, v.Place, r.attributes(g, property.Graphs, ownAttributes(g, object))); err != nil {
		return err
	}
	for _, node := range nodes.Elements() {
		members, err := node.Members()
		g.Fail(err)
		if err := r.AddNode(g, node.Place, nodeID(members.Get("id")), r.attributes(g, property.Nodes, without(members, "id"))); err != nil {
			return err
		}
	}
	structural := []string{"source", "target"}
	if object.Get("multigraph").Text() == "true" {
		structural = append(structural, "key")
	}
	for _, edge := range edges.Elements() {
		members, err := edge.Members()
		g.Fail(err)
		from, to := members.Get("source"), members.Get("target")
		if from.IsNull() || to.IsNull() {
			g.Fail(edge.Errorf(`an edge needs a "source" and a "target"`))
		}
		if err := r.AddEdge(g, edge.Place, nodeID(from), nodeID(to), r.attributes(g, property.Edges, without(members, structural...))); err != nil {
			return err
		}
	}
	return nil
}

// nodeID spells 1.0 as 1, since to Python they are one node.
func nodeID(v jsonvalue.Value) string {
	if v.IsText() {
		return v.Text()
	}
	return column.Category(v.Text())
}

// ownAttributes returns the members of "graph", and any that were put beside it.
func ownAttributes(g *property.Graph, object jsonvalue.Object) jsonvalue.Object {
	beside := without(object, "directed", "multigraph", "graph", "nodes", "edges", "links")
	inside := object.Get("graph")
	if inside.IsNull() || inside.IsList() && len(inside.Elements()) == 0 {
		return beside
	}
	members, err := inside.Members()
	g.Fail(err)
	// NetworkX leaves these two in a graph that it read from GraphML.
	members = without(members, "node_default", "edge_default")
	return append(members, slices.DeleteFunc(beside, func(m jsonvalue.Member) bool { return !members.Get(m.Name).IsNull() })...)
}

func without(object jsonvalue.Object, names ...string) jsonvalue.Object {
	return slices.DeleteFunc(slices.Clone(object), func(m jsonvalue.Member) bool {
		return slices.ContainsFunc(names, column.Name{Text: m.Name}.Is)
	})
}

// list is the length that an attribute had where it first occurred.
type list struct {
	column.Place
	length int
}

// attributes turns members into values: a list or an object gives one for each
// entry. A list must keep its length, or its entries would not be columns.
func (r *reader) attributes(g *property.Graph, owner property.Owner, members jsonvalue.Object) []property.Value {
	var values []property.Value
	var add func(name, parent string, v jsonvalue.Value)
	add = func(name, parent string, v jsonvalue.Value) {
		if v.IsObject() {
			entries, err := v.Members()
			g.Fail(err)
			for _, m := range entries {
				add(name+"."+m.Name, cmp.Or(parent, name), m.Value)
			}
			return
		}
		leaves := v.Leaves()
		if v.IsNull() || len(leaves) == 0 || name == "" {
			return
		}
		if len(leaves) > 1 {
			parent = cmp.Or(parent, name)
		}
		feature := column.Feature{Name: column.Name{Text: name, Parent: parent}, Owner: string(owner), Position: -1}
		if err := r.checkLength(feature, v.Place, len(leaves)); err != nil {
			g.Fail(err)
			return
		}
		for i, leaf := range leaves {
			entry := column.Name{Text: column.Entry(name, i, len(leaves)), Parent: parent}
			values = append(values, property.Value{Name: entry, Text: leaf.Text(), Quoted: leaf.IsText()})
		}
	}
	for _, m := range members {
		add(m.Name, "", m.Value)
	}
	return values
}

func (r *reader) checkLength(f column.Feature, at column.Place, length int) error {
	key := f.Owner + "." + strings.ToLower(f.Text)
	first, ok := r.lists[key]
	if !ok {
		r.lists[key] = list{at, length}
	}
	// A list of the graph's own matters only if it is a target.
	used := !f.Ignored(r.options) && (f.Owner != string(property.Graphs) ||
		!r.options.Unlabelled && (len(r.options.Targets) == 0 || slices.ContainsFunc(r.options.Targets, f.Is)))
	if ok && used && first.length != length {
		return at.Errorf("%s attribute %s has %d entries, but %d at %s:%d: give it one length, or name it in the `ignore` setting",
			f.Owner, column.Quote(f.Text), length, first.length, first.File, first.Line)
	}
	return nil
}
