package viz

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"math"
	"math/cmplx"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/cgt-go/cgt/data/graph"
)

// clusterHues are all eight of Okabe and Ito's colours, with grey for black.
var clusterHues = append(slices.Clone(colours[:6]), color.NRGBA{0xf0, 0xe4, 0x42, 0xff}, color.NRGBA{0x80, 0x80, 0x80, 0xff})

// clusterGraph links the clusters that share nodes.
type clusterGraph struct {
	members    [][]int32
	clustersOf [][]int32
	links      []graph.Edge
	shared     map[graph.Edge]int
	hues       []int
}

// newClusterGraph returns nil where there are no clusters.
func newClusterGraph(nodes int, members [][]int32) (*clusterGraph, error) {
	if len(members) == 0 {
		return nil, nil
	}
	tooLarge := fmt.Errorf("%w: a drawing holds %d clusters with %d links", ErrTooLarge, maxClusters, maxLinks)
	if len(members) > maxClusters {
		return nil, tooLarge
	}
	g := &clusterGraph{clustersOf: make([][]int32, nodes), shared: map[graph.Edge]int{}}
	for j, cluster := range members {
		g.members = append(g.members, slices.Compact(slices.Sorted(slices.Values(cluster))))
		for _, node := range g.members[j] {
			for _, i := range g.clustersOf[node] {
				g.shared[graph.Edge{i, int32(j)}]++
			}
			g.clustersOf[node] = append(g.clustersOf[node], int32(j))
		}
		if len(g.shared) > maxLinks {
			return nil, tooLarge
		}
	}
	g.links = slices.SortedFunc(maps.Keys(g.shared), func(a, b graph.Edge) int { return slices.Compare(a[:], b[:]) })
	g.chooseHues()
	return g, nil
}

func (g *clusterGraph) adjacency() graph.Adjacency {
	return graph.NewAdjacency(len(g.members), g.links)
}

// chooseHues takes the hues in turn, but passes over those of linked clusters.
func (g *clusterGraph) chooseHues() {
	adjacency := g.adjacency()
	for j := range g.members {
		clashes := make([]int, len(clusterHues))
		for _, i := range adjacency.Of(j) {
			if int(i) < j {
				clashes[g.hues[i]]++
			}
		}
		hue := j % len(clashes)
		for clashes[hue] > slices.Min(clashes) {
			hue = (hue + 1) % len(clashes)
		}
		g.hues = append(g.hues, hue)
	}
}

// tint is light enough for black type.
func (g *clusterGraph) tint(cluster int32) color.NRGBA {
	return blend(white, clusterHues[g.hues[cluster]], 0.62)
}

func (g *clusterGraph) sizes() (smallest, largest int) {
	bySize := func(a, b []int32) int { return len(a) - len(b) }
	return len(slices.MinFunc(g.members, bySize)), len(slices.MaxFunc(g.members, bySize))
}

func (g *clusterGraph) mostShared() int {
	return slices.Max(append(slices.Collect(maps.Values(g.shared)), 0))
}

func (g *clusterGraph) legend() string {
	smallest, largest := g.sizes()
	return fmt.Sprintf("A cluster's disc grows with its nodes (%d to %d), and a link's width with the nodes that two share (up to %d).", smallest, largest, g.mostShared())
}

// centres places each cluster among its nodes, of which its own count most.
func (g *clusterGraph) centres(nodes layout) layout {
	at := make(layout, len(g.members))
	for j, cluster := range g.members {
		var total complex128
		for _, node := range cluster {
			weight := complex(math.Pow(float64(len(g.clustersOf[node])), -2), 0)
			at[j], total = at[j]+weight*nodes[node], total+weight
		}
		at[j] = at[j]/total + cmplx.Rect(0.01, float64(j)) // so that equal clusters can be parted
	}
	return at
}

// network draws the cluster graph in a box of its own or, if there is one, in
// that of the graph below it.
func (g *clusterGraph) network(at layout, below *network) *network {
	const mostTraceable = 60 // links that a reader can follow one by one
	n := &network{}
	if below == nil {
		corner, size := at.bounds()
		for i := range at { // few clusters may take up the whole box
			at[i] = (at[i] - corner) * complex(max(1, min(7/real(size), 3)), 0)
		}
		n.fit(at)
	} else {
		n.size, n.at = below.size, at
	}
	width, height := n.size.X.Points()-2*boxPadding, n.size.Y.Points()-2*boxPadding
	clearance := min(42, 0.7*math.Sqrt(width*height/float64(len(at))))
	radius := min(13, 0.4*clearance)
	for range 30 {
		if len(g.links) <= mostTraceable {
			n.at.avoid(g.links, radius+3)
		}
		n.at.separate(clearance, 0.5)
		for i, z := range n.at {
			n.at[i] = complex(min(max(real(z), boxPadding), boxPadding+width), min(max(imag(z), boxPadding), boxPadding+height))
		}
	}
	_, largest := g.sizes()
	for j, cluster := range g.members {
		n.radii = append(n.radii, vg.Length(radius*max(0.5, math.Sqrt(float64(len(cluster))/float64(largest)))))
		if radius >= 2*smallestType/1.35 {
			n.labels = append(n.labels, strconv.Itoa(j+1))
		}
	}
	widest := min(radius/3.5, 14/math.Sqrt(float64(len(g.links)))) / float64(g.mostShared())
	for _, link := range g.links {
		pen := draw.LineStyle{Color: color.Gray{Y: 0x99}, Width: vg.Length(max(0.25, widest*float64(g.shared[link])))}
		n.lines = append(n.lines, stroke{n.at[link[0]], n.at[link[1]], pen})
	}
	return n
}

func (g *clusterGraph) painter(n *network) func(draw.Canvas) {
	return func(c draw.Canvas) {
		n.paint(c, func(cluster int) []color.NRGBA { return []color.NRGBA{g.tint(int32(cluster))} })
	}
}

// memberPainter shows the clusters on the graph: as the colours of its nodes and,
// unless they overlap so much that these would run together, as halos.
func (g *clusterGraph) memberPainter(n, above *network) func(draw.Canvas) {
	const mostOverlap, mostColours = 2.6, 12
	memberships := 0
	for _, cluster := range g.members {
		memberships += len(cluster)
	}
	return func(c draw.Canvas) {
		if float64(memberships) <= mostOverlap*float64(len(n.at)) {
			for j := range g.members {
				colour := clusterHues[g.hues[j]]
				colour.A = 48
				c.SetColor(colour)
				c.Fill(g.halo(j, n))
			}
		}
		n.paint(c, func(node int) (tints []color.NRGBA) {
			for _, cluster := range g.clustersOf[node][:min(len(g.clustersOf[node]), mostColours)] {
				tints = append(tints, g.tint(cluster))
			}
			if tints == nil {
				return []color.NRGBA{white}
			}
			return tints
		})
		g.writeNumbers(c, n, above.labels)
	}
}

// halo surrounds a cluster's nodes and edges. All its pieces run anticlockwise,
// so that it is filled once where they overlap.
func (g *clusterGraph) halo(cluster int, n *network) (path vg.Path) {
	add := func(outline ...vg.Point) {
		path.Move(outline[0])
		for _, corner := range outline[1:] {
			path.Line(corner)
		}
		path.Close()
	}
	radius := n.radii[0] * vg.Length(1.55+0.2*float64(cluster%3))
	for _, u := range g.members[cluster] {
		add(circle(pointAt(n.at[u]), radius)...)
		for _, v := range n.adjacency.Of(int(u)) {
			if u < v && slices.Contains(g.clustersOf[v], int32(cluster)) {
				left := cmplx.Rect(radius.Points(), cmplx.Phase(n.at[v]-n.at[u])+math.Pi/2)
				add(pointAt(n.at[u]-left), pointAt(n.at[v]-left), pointAt(n.at[v]+left), pointAt(n.at[u]+left))
			}
		}
	}
	return path
}

// writeNumbers tags each cluster at a free spot beside its nodes, so that colour
// is not the only key to the cluster graph.
func (g *clusterGraph) writeNumbers(c draw.Canvas, n *network, numbers []string) {
	const half, directions = 4.5, 24
	taken, reach := slices.Clone(n.at), n.radii[0].Points()+half+3
	centres := g.centres(n.at)
	for j, number := range numbers {
		var spots layout
		for _, node := range g.members[j] {
			for k := range directions {
				spots = append(spots, n.at[node]+cmplx.Rect(reach, 2*math.Pi*float64(k)/directions))
			}
		}
		costs := map[complex128]float64{}
		for _, spot := range spots {
			costs[spot] = cmplx.Abs(spot-centres[j]) + 30*max(0, imag(spot)+2*half-n.size.Y.Points())
			for _, z := range taken {
				costs[spot] += 30 * max(0, reach-cmplx.Abs(spot-z))
			}
			for _, l := range n.lines {
				costs[spot] += 3 * max(0, half+1-cmplx.Abs(offLine(spot, l.from, l.to)))
			}
		}
		spot := slices.MinFunc(spots, func(a, b complex128) int { return cmp.Compare(costs[a], costs[b]) })
		taken = append(taken, spot)
		square := box(pointAt(spot), vg.Point{X: max(2*half, exponentText.width(number)+2), Y: 2 * half})
		c.FillPolygon(g.tint(int32(j)), square)
		c.StrokeLines(framePen, square)
		exponentText.write(c, pointAt(spot), centre, number)
	}
}

// gather shares each node's values equally among its clusters, which keeps their sum.
func (g *clusterGraph) gather(shadings []Shading) []Shading {
	gathered := slices.Clone(shadings)
	for i, s := range shadings {
		gathered[i].Values, gathered[i].Captions = make([]float64, len(g.members)), nil
		for node, clusters := range g.clustersOf {
			for _, j := range clusters {
				gathered[i].Values[j] += s.Values[node] / float64(len(clusters))
			}
		}
	}
	return gathered
}
