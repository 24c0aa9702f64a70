package viz

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/cgt-go/cgt/data/graph"
)

// Limits on what Graph draws node by node, and cluster by cluster.
const (
	maxNodes, maxEdges    = 500, 5000
	maxClusters, maxLinks = 1500, 20_000
)

// ErrTooLarge is the error of a graph that cannot be drawn, even as its clusters.
var ErrTooLarge = errors.New("the graph is too large to draw")

// GraphOptions say what [Graph] shows of a graph. All are optional.
type GraphOptions struct {
	Title string
	// Clusters lists the nodes of each cluster. They may overlap.
	Clusters [][]int32
	// Shadings get a panel each.
	Shadings []Shading
	// Rankings stand side by side, below the first shadings.
	Rankings []Ranking
	// Note stands below the figure.
	Note string
}

// Shading colours a graph's nodes by a value.
type Shading struct {
	Title string
	// Unit labels the colour scale. Shadings of one Unit share a scale.
	Unit string
	// Values has an entry for each node.
	Values []float64
	// Signed gives the scale a hue for each sign, even if no value is negative.
	Signed bool
	// Captions may have a text for each node, which stands below it in a graph of up to 40.
	Captions []string
}

// Graph draws g with its clusters, the cluster graph beside it, and then g again
// for each shading, two panels to a row. Nodes show their ids where there is room.
// A graph with the features of package smiles is drawn as a molecule.
//
// A graph of more than 500 nodes or 5,000 edges is drawn as its cluster graph
// alone, in which each node's values are shared equally among its clusters.
func Graph(g *graph.Graph, o GraphOptions) (*Figure, error) {
	if err := o.check(g); err != nil {
		return nil, err
	}
	g, _ = g.Simple()
	d, notes := &graphDrawing{}, []string{o.Note}
	large := g.Nodes > maxNodes || len(g.Edges) > maxEdges
	clusters, err := newClusterGraph(g.Nodes, o.Clusters)
	switch {
	case err != nil:
		return nil, err
	case large && clusters == nil:
		return nil, fmt.Errorf("%w: %d nodes and %d edges are more than %d and %d, and it has no clusters", ErrTooLarge, g.Nodes, len(g.Edges), maxNodes, maxEdges)
	case large:
		d.network = clusters.network(layOut(clusters.adjacency(), nil), nil)
		d.rows = [][]view{{{title: "Cluster graph", paint: clusters.painter(d.network)}}}
		notes = append(notes, fmt.Sprintf("%d nodes and %d edges are too many to draw, so each disc is a cluster.", g.Nodes, len(g.Edges)), clusters.legend())
		if len(o.Shadings) > 0 {
			notes = append(notes, "Each node's value is shared equally among its clusters.")
		}
		o.Shadings = clusters.gather(o.Shadings)
	case clusters != nil:
		d.network = newNetwork(g)
		above := clusters.network(clusters.centres(d.network.at), d.network)
		d.rows = [][]view{{
			{title: "Overlapping clusters", paint: clusters.memberPainter(d.network, above)},
			{title: "Cluster graph", paint: clusters.painter(above)},
		}}
		notes = append(notes, "Squares number the clusters, and a node has the colours of all that it is in.", clusters.legend())
	default:
		if d.network = newNetwork(g); len(o.Shadings) == 0 {
			d.rows = [][]view{{{paint: d.network.paintPlain}}}
		}
	}
	d.addShadings(o.Shadings)
	d.addRankings(o.Rankings)
	return &Figure{drawing: d, Title: o.Title, Notes: notes, Width: d.size().X + 2*margin}, nil
}

func (o GraphOptions) check(g *graph.Graph) error {
	if g == nil || g.Nodes == 0 {
		return errors.New("no nodes to draw")
	}
	for i, members := range o.Clusters {
		if len(members) == 0 || slices.Min(members) < 0 || int(slices.Max(members)) >= g.Nodes {
			return fmt.Errorf("cluster %d must have nodes, numbered from 0 to %d", i+1, g.Nodes-1)
		}
	}
	for _, s := range o.Shadings {
		if len(s.Values) != g.Nodes || slices.ContainsFunc(s.Values, func(x float64) bool { return !drawable(x) }) {
			return fmt.Errorf("shading %q must have a finite value for each of the %d nodes", s.Title, g.Nodes)
		}
	}
	for _, r := range o.Rankings {
		if slices.ContainsFunc(r.Bars, func(b Bar) bool { return !drawable(b.Value) }) {
			return fmt.Errorf("ranking %q must have finite values", r.Title)
		}
	}
	return g.Validate()
}

// graphDrawing shows one network in several views.
type graphDrawing struct {
	network *network
	rows    [][]view
}

// view is a panel of a graphDrawing. It paints from the network's lower left corner.
type view struct {
	title  string
	paint  func(c draw.Canvas)
	scale  *colourScale
	height vg.Length // if it is not the network's
}

// addShadings adds views in pairs, so that two which belong together stand side by side.
func (d *graphDrawing) addShadings(shadings []Shading) {
	var views []view
	for _, s := range shadings {
		scale := newColourScale(s.Unit, shadings)
		views = append(views, view{title: s.Title, paint: d.network.shadePainter(s, scale), scale: &scale})
	}
	if len(views) == 1 && len(d.rows) == 1 && len(d.rows[0]) == 1 {
		d.rows[0] = append(d.rows[0], views...)
		return
	}
	d.rows = slices.AppendSeq(d.rows, slices.Chunk(views, 2))
}

func (d *graphDrawing) rowHeight(row []view) vg.Length {
	height := labelText.height(1) + gap + cmp.Or(row[0].height, d.network.size.Y) + margin
	if slices.ContainsFunc(row, func(v view) bool { return v.scale != nil }) {
		height += colourBarHeight
	}
	return height
}

func (d *graphDrawing) size() (size vg.Point) {
	for _, row := range d.rows {
		size = vg.Point{X: max(size.X, vg.Length(len(row))*d.network.size.X), Y: size.Y + d.rowHeight(row)}
	}
	return size
}

func (d *graphDrawing) draw(c draw.Canvas) {
	top, cell := c.Max.Y, d.network.size
	for _, row := range d.rows {
		for i, v := range row {
			middle := c.Center().X + cell.X*vg.Length(float64(i)-float64(len(row)-1)/2)
			labelText.write(c, vg.Point{X: middle, Y: top - labelText.size}, centre, labelText.shorten(v.title, cell.X))
			bottom := top - labelText.height(1) - gap - cmp.Or(v.height, cell.Y)
			c.Push()
			c.Translate(vg.Point{X: middle - cell.X/2, Y: bottom})
			v.paint(c)
			c.Pop()
			if v.scale != nil {
				v.scale.drawBar(c, vg.Point{X: middle, Y: bottom}, 0.6*sharingWidth)
			}
		}
		top -= d.rowHeight(row)
	}
}
