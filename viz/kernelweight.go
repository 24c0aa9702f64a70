package viz

import (
	"cmp"
	"errors"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// KernelWeightOptions adjusts the figure that KernelWeight draws.
type KernelWeightOptions struct {
	// NodeWeight draws 1 − α, and puts α on the right axis.
	NodeWeight bool
	// SideBySide gives α and 1 − α a panel each, in place of a right axis.
	SideBySide bool
	// Title stands above the figure, and XLabel takes the place of "Training step".
	Title, XLabel string
}

// KernelWeight draws α, the weight of the cluster-level kernel, against training
// steps. A guide marks 0.5, where both levels count the same, and the right axis
// reads the weight of the node level, 1 − α. The series always hold α.
func KernelWeight(series []Series, o KernelWeightOptions) (*Figure, error) {
	const even = 0.5
	level := guide(func(float64) float64 { return even })
	panels := []Panel{{"Cluster-kernel weight α", series, false, level}, {"Node-kernel weight 1 − α", series, true, level}}
	if o.NodeWeight {
		panels[0], panels[1] = panels[1], panels[0]
	}
	other := complement{panels[1].YLabel}
	if !o.SideBySide {
		panels = panels[:1]
	}
	f, err := Curves(cmp.Or(o.XLabel, "Training step"), panels...)
	if err != nil {
		return nil, err
	}
	if len(f.traces[f.Plots[0]]) == 0 {
		return nil, errors.New("no kernel weights to draw")
	}
	f.Title = o.Title
	for _, p := range f.Plots {
		// The range follows the data, as α may move by only a few hundredths, but
		// stays wide enough that noise does not pass for movement.
		reach := max(0.0055, 0.04*(p.Y.Max-p.Y.Min))
		p.Y.Min, p.Y.Max = min(p.Y.Min, even-reach), max(p.Y.Max, even+reach)
		if !o.SideBySide {
			p.Add(other)
		}
	}
	return f, nil
}

// complement plots a right axis that reads 1 − y.
type complement struct{ label string }

func (complement) ticks(p *plot.Plot) []plot.Tick { return roundTicks{}.Ticks(1-p.Y.Max, 1-p.Y.Min) }

func (a complement) width(p *plot.Plot) vg.Length {
	return tickLength + 2*gap + widest(a.ticks(p)) + labelText.height(1)
}

// GlyphBoxes makes the plot leave room for the axis.
func (a complement) GlyphBoxes(p *plot.Plot) []plot.GlyphBox {
	return []plot.GlyphBox{{X: 1, Rectangle: vg.Rectangle{Max: vg.Point{X: a.width(p)}}}}
}

func (a complement) Plot(c draw.Canvas, p *plot.Plot) {
	c.StrokeLine2(framePen, c.Max.X, c.Min.Y, c.Max.X, c.Max.Y)
	for _, t := range a.ticks(p) {
		drawTick(c, t, vg.Point{X: c.Max.X, Y: c.Y(p.Y.Norm(1 - t.Value))}, vg.Point{X: 1}, left)
	}
	style := p.Y.Label.TextStyle
	style.Rotation = math.Pi / 2
	c.FillText(style, vg.Point{X: c.Max.X + a.width(p), Y: c.Center().Y}, a.label)
}
