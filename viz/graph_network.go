package viz

import (
	"image/color"
	"math"
	"math/cmplx"
	"slices"
	"strconv"
	"unicode/utf8"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/cgt-go/cgt/data/graph"
)

// network is discs and lines, placed in a box and measured in points.
type network struct {
	size     vg.Point
	at       layout
	radii    []vg.Length
	labels   []string // nil where there is no room for them
	captions []string // what stands below the nodes, if anything
	lines    []stroke
	// adjacency and spacing, the length of a typical edge, are those of a plain graph.
	adjacency graph.Adjacency
	spacing   float64
}

type stroke struct {
	from, to complex128
	pen      draw.LineStyle
}

const (
	largestRadius = 7.5
	// smallestType is the least size of a label inside a disc.
	smallestType = 5
	boxPadding   = 17
	// mostCaptions is how many nodes can have text below them.
	mostCaptions = 40
)

func pointAt(z complex128) vg.Point { return vg.Point{X: vg.Length(real(z)), Y: vg.Length(imag(z))} }

// box returns the closed outline of a rectangle.
func box(middle, size vg.Point) []vg.Point {
	low, high := middle.Sub(size.Scale(0.5)), middle.Add(size.Scale(0.5))
	return []vg.Point{low, {X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}, low}
}

// fit scales a layout into a box, which grows for large graphs, and returns the scale.
func (n *network) fit(at layout) float64 {
	const mostRoom, shortestEdge = 34, 15
	corner, size := at.bounds()
	width := min(max(sharingWidth.Points()-2*boxPadding, shortestEdge*real(size)), 1.5*sharingWidth.Points())
	scale := min(mostRoom/min(at.room(), 1), width/real(size), 0.85*width/imag(size))
	n.size = vg.Point{X: vg.Length(width + 2*boxPadding), Y: vg.Length(max(scale*imag(size), 40) + 2*boxPadding)}
	for _, z := range at {
		n.at = append(n.at, (z-corner-size/2)*complex(scale, 0)+complex(n.size.X.Points()/2, n.size.Y.Points()/2))
	}
	return scale
}

// room returns the distance to the nearest other node that four nodes in five have.
func (at layout) room() float64 {
	nearest := slices.Repeat([]float64{math.Inf(1)}, len(at))
	for u := range int32(len(at)) {
		for v := range u {
			nearest[u], nearest[v] = min(nearest[u], at.distance(u, v)), min(nearest[v], at.distance(u, v))
		}
	}
	slices.Sort(nearest)
	return nearest[len(at)/5]
}

func newNetwork(g *graph.Graph) *network {
	n := &network{adjacency: graph.NewAdjacency(g.Nodes, g.Edges)}
	symbols, bonds := chemistry(g)
	at := layOut(n.adjacency, bonds)
	n.spacing = n.fit(at)
	radius := vg.Length(min(largestRadius, 0.33*n.spacing, 0.45*n.at.room()))
	if n.labels = symbols; symbols == nil {
		radius = vg.Length(min(largestRadius, 0.42*n.at.room()))
		n.labels = nodeNames(g)
	}
	n.radii = slices.Repeat([]vg.Length{max(radius, 1.5)}, g.Nodes)
	pen := draw.LineStyle{Color: color.Gray{Y: 0x88}, Width: vg.Length(min(0.8, max(0.2, 7/math.Sqrt(float64(len(g.Edges))))))}
	for _, e := range g.Edges {
		if bonds == nil {
			n.lines = append(n.lines, stroke{n.at[e[0]], n.at[e[1]], pen})
		} else {
			n.addBond(e[0], e[1], bonds[e])
		}
	}
	return n
}

// chemistry returns a molecule's element symbols with their charges, and its bond
// orders. Both are nil for any other graph.
func chemistry(g *graph.Graph) (symbols []string, bonds map[graph.Edge]string) {
	column := func(columns []graph.Column, name string) []string {
		if i := slices.IndexFunc(columns, func(c graph.Column) bool { return c.Name == name }); i >= 0 {
			return columns[i].Categories
		}
		return nil
	}
	if symbols = slices.Clone(column(g.NodeFeatures, "element")); len(symbols) == 0 {
		return nil, nil
	}
	for i, symbol := range symbols {
		if symbol == "other" {
			symbols[i] = "*"
		}
	}
	for i, charge := range column(g.NodeFeatures, "charge") {
		symbols[i] += map[string]string{"1": "+", "-1": "−", "2": "²+", "-2": "²−", "3": "³+", "-3": "³−"}[charge]
	}
	bonds = map[graph.Edge]string{}
	for i, order := range column(g.EdgeFeatures, "bond") {
		bonds[g.Edges[i]] = order
	}
	return symbols, bonds
}

func nodeNames(g *graph.Graph) []string {
	names := slices.Clone(g.NodeIDs)
	for len(names) < g.Nodes {
		names = append(names, strconv.Itoa(len(names)))
	}
	return names
}

// addBond draws a line for each order, and for an aromatic bond a dashed one inside its ring.
func (n *network) addBond(u, v int32, order string) {
	from, to, pen := n.at[u], n.at[v], draw.LineStyle{Color: ink, Width: vg.Length(min(0.8, n.spacing/20))}
	aside := cmplx.Rect(min(2.8, n.spacing/7), cmplx.Phase(to-from)+math.Pi/2)
	offsets := []complex128{0}
	switch order {
	case "double":
		offsets = []complex128{-aside / 2, aside / 2}
	case "triple":
		offsets = []complex128{-0.8 * aside, 0, 0.8 * aside}
	case "aromatic":
		var inwards complex128
		for _, atom := range smallestRing(n.adjacency, u, v) {
			inwards += n.at[atom] - from
		}
		if real(inwards/aside) < 0 {
			aside = -aside
		}
		dashed := pen
		dashed.Dashes = []vg.Length{2 * pen.Width, 1.3 * pen.Width}
		n.lines = append(n.lines, stroke{from + aside, to + aside, dashed})
	}
	for _, offset := range offsets {
		n.lines = append(n.lines, stroke{from + offset, to + offset, pen})
	}
}

// paint draws the lines, and each disc in equal sectors of the colours that it is given.
func (n *network) paint(c draw.Canvas, coloursOf func(node int) []color.NRGBA) {
	for _, l := range n.lines {
		c.StrokeLines(l.pen, []vg.Point{pointAt(l.from), pointAt(l.to)})
	}
	for i, z := range n.at {
		colours, rim := coloursOf(i), circle(pointAt(z), n.radii[i])
		c.FillPolygon(colours[0], rim)
		for k := 1; k < len(colours); k++ {
			sector := []vg.Point{pointAt(z)}
			for step := range 9 {
				turns := 0.25 + (float64(k)+float64(step)/8)/float64(len(colours))
				sector = append(sector, pointAt(z+cmplx.Rect(n.radii[i].Points(), 2*math.Pi*turns)))
			}
			c.FillPolygon(colours[k], sector)
		}
		c.StrokeLines(draw.LineStyle{Color: grey, Width: min(0.5, n.radii[i]/8)}, append(rim, rim[0]))
	}
	n.writeLabels(c, coloursOf)
}

// writeLabels puts short labels inside the discs. In a small graph, long ones and
// the captions go below them.
func (n *network) writeLabels(c draw.Canvas, coloursOf func(node int) []color.NRGBA) {
	const longestInside, widestOutside = 4, 56
	outside := slices.ContainsFunc(n.labels, func(label string) bool { return utf8.RuneCountInString(label) > longestInside })
	for i, label := range n.labels {
		at, text := pointAt(n.at[i]), lettering{min(smallText.size, 1.35*n.radii[i]), ink}
		var below []string
		if outside && len(n.labels) <= mostCaptions {
			below = append(below, label)
		} else if !outside && text.size >= smallestType {
			if colours := coloursOf(i); len(colours) == 1 && color.GrayModel.Convert(colours[0]).(color.Gray).Y < 125 {
				text.colour = color.White
			}
			text.size *= min(1, 1.8*n.radii[i]/text.width(label))
			text.write(c, at, centre, text.shorten(label, sharingWidth))
		}
		if n.captions != nil {
			below = append(below, n.captions[i])
		}
		at.Y -= n.radii[i] + 4.5
		for _, line := range below {
			line = exponentText.shorten(line, widestOutside)
			c.FillPolygon(color.NRGBA{0xff, 0xff, 0xff, 0xc0}, box(at, vg.Point{X: exponentText.width(line) + 1, Y: exponentText.size}))
			exponentText.write(c, at, centre, line)
			at.Y -= exponentText.size
		}
	}
}

func (n *network) paintPlain(c draw.Canvas) {
	n.paint(c, func(int) []color.NRGBA { return []color.NRGBA{white} })
}

func (n *network) shadePainter(s Shading, scale colourScale) func(draw.Canvas) {
	shaded, values := *n, slices.Clone(s.Values)
	if len(s.Captions) == len(values) && len(values) <= mostCaptions {
		shaded.captions = slices.Clone(s.Captions)
	}
	return func(c draw.Canvas) {
		shaded.paint(c, func(node int) []color.NRGBA { return []color.NRGBA{scale.colour(values[node])} })
	}
}
