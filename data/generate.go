package data

import (
	"math/rand/v2"
	"strconv"

	"github.com/cgt-go/cgt/data/graph"
)

// The generated graphs. All classes share these, so that neither size, nor mean
// degree, nor the mix of colours gives a class away.
const (
	generatedGraphs          = 402
	fewestNodes, mostNodes   = 24, 60
	innerDegree, outerDegree = 4.0, 0.7
	// colourNoise is the share of nodes whose colour is drawn at random.
	colourNoise = 0.2
)

var nodeColours = []string{"red", "green", "blue", "gold"}

// communityClass is one way to plant communities in a graph.
type communityClass struct {
	label         string
	communitySize int
	// coloursFollow is set where a community's nodes share a colour.
	coloursFollow bool
}

var communityClasses = []communityClass{
	{"small", 6, true},
	{"large", 14, true},
	{"mixed", 8, false},
}

// Generate returns a made-up dataset that needs no files: 402 graphs of 24 to
// 60 coloured nodes, with planted communities. There are three classes of equal
// size. In "small" and "large" graphs each community, of about 6 or 14 nodes,
// has a colour of its own; in "mixed" graphs colours ignore the communities.
func Generate(seed uint64) *Dataset {
	random := rand.New(rand.NewPCG(seed, 0))
	d := &Dataset{Info: Info{Name: "communities", Format: "generated", Targets: []string{"label"}, Discrete: true}}
	for i := range generatedGraphs {
		g := communityClasses[i%len(communityClasses)].plant(random)
		g.ID = strconv.Itoa(i)
		d.Graphs = append(d.Graphs, g)
	}
	return d
}

// plant draws a graph from the planted partition model. Node i is in community
// i modulo their number.
func (c communityClass) plant(random *rand.Rand) *graph.Graph {
	nodes := fewestNodes + random.IntN(mostNodes-fewestNodes+1)
	communities := (nodes + c.communitySize/2) / c.communitySize
	size := float64(nodes) / float64(communities)
	inner, outer := innerDegree/(size-1), outerDegree/(float64(nodes)-size)

	g := &graph.Graph{Nodes: nodes, Targets: []string{c.label}}
	for u := range nodes {
		for v := u + 1; v < nodes; v++ {
			chance := outer
			if u%communities == v%communities {
				chance = inner
			}
			if random.Float64() < chance {
				g.Edges = append(g.Edges, graph.Edge{int32(u), int32(v)})
			}
		}
	}

	palette, colours := random.Perm(len(nodeColours)), make([]string, nodes)
	for u := range colours {
		colours[u] = nodeColours[palette[u%communities%len(palette)]]
		if random.Float64() < colourNoise {
			colours[u] = nodeColours[random.IntN(len(nodeColours))]
		}
	}
	if !c.coloursFollow {
		random.Shuffle(nodes, func(u, v int) { colours[u], colours[v] = colours[v], colours[u] })
	}
	g.NodeFeatures = []graph.Column{{Name: "colour", Categories: colours}}
	return g
}
