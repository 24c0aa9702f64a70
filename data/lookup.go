package data

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/cgt-go/cgt/data/graph"
)

// Lookup describes made-up graphs whose label is the answer to a query, so that
// it is known which level of attention can find it.
//
// A graph has several linked communities. In each, some nodes carry the query,
// which is a topic and a key; as many carry the community's own topic; and
// there is an item for each key, with a value. The label is the value of the
// asked key in the community of the asked topic.
type Lookup struct {
	// ByKey makes values differ between keys, which the node level can tell
	// apart, and ByTopic between communities, which the cluster level can.
	ByKey, ByTopic bool

	Graphs, Communities, Topics, Keys, Values int
	// Carriers is the number of a community's nodes that carry the query.
	Carriers int
}

// Lookups returns the built-in lookups by their names.
func Lookups() map[string]Lookup {
	sized := func(byKey, byTopic bool) Lookup {
		return Lookup{byKey, byTopic, 5000, 4, 6, 8, 4, 4}
	}
	return map[string]Lookup{"lookup-node": sized(true, false), "lookup-cluster": sized(false, true), "lookup-both": sized(true, true)}
}

// lookupDegree is the mean number of a node's neighbours in its community,
// besides the two in the ring that holds the community together.
const lookupDegree = 3.0

// Generate draws the graphs. There must be a topic for each community.
func (l Lookup) Generate(name string, seed uint64) *Dataset {
	random := rand.New(rand.NewPCG(seed, 0))
	d := &Dataset{Info: Info{Name: name, Format: "generated", Targets: []string{"label"}, Discrete: true}}
	for i := range l.Graphs {
		g := l.draw(random)
		g.ID = strconv.Itoa(i)
		d.Graphs = append(d.Graphs, g)
	}
	return d
}

func (l Lookup) draw(random *rand.Rand) *graph.Graph {
	size := 2*l.Carriers + l.Keys
	g := &graph.Graph{Nodes: l.Communities * size, Edges: l.wire(size, random)}
	for _, name := range []string{"asked_topic", "asked_key", "topic", "key", "value"} {
		g.NodeFeatures = append(g.NodeFeatures, graph.Column{Name: name})
	}
	add := func(count int, cells ...string) {
		for i, cell := range cells {
			g.NodeFeatures[i].Categories = append(g.NodeFeatures[i].Categories, slices.Repeat([]string{cell}, count)...)
		}
	}
	topics, values := random.Perm(l.Topics), l.drawValues(random)
	community, key := random.IntN(l.Communities), random.IntN(l.Keys)
	for c := range l.Communities {
		add(l.Carriers, fmt.Sprint("t", topics[community]), fmt.Sprint("k", key), "none", "none", "none")
		add(l.Carriers, "none", "none", fmt.Sprint("t", topics[c]), "none", "none")
		for k := range l.Keys {
			add(1, "none", "none", "none", fmt.Sprint("k", k), values(c, k))
		}
	}
	g.Targets = []string{values(community, key)}
	return g
}

// drawValues returns the value of each key in each community.
func (l Lookup) drawValues(random *rand.Rand) func(community, key int) string {
	communities, keys := 1, 1
	if l.ByTopic {
		communities = l.Communities
	}
	if l.ByKey {
		keys = l.Keys
	}
	values := make([]string, communities*keys)
	for i := range values {
		values[i] = fmt.Sprint("v", random.IntN(l.Values))
	}
	return func(community, key int) string { return values[community%communities*keys+key%keys] }
}

// wire joins the nodes of each community at random, and each two communities by one edge.
func (l Lookup) wire(size int, random *rand.Rand) (edges []graph.Edge) {
	for c := range l.Communities {
		ring := random.Perm(size)
		for i := range size {
			for j := i + 1; j < size; j++ {
				if j == i+1 || j == i+size-1 || random.Float64() < lookupDegree/float64(size-3) {
					edges = append(edges, graph.Edge{int32(c*size + ring[i]), int32(c*size + ring[j])})
				}
			}
		}
		for other := range c {
			edges = append(edges, graph.Edge{int32(other*size + random.IntN(size)), int32(c*size + random.IntN(size))})
		}
	}
	return edges
}
