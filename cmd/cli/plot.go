package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/cgt-go/cgt/train/experiment"
	"github.com/cgt-go/cgt/train/experiment/study"
	"github.com/cgt-go/cgt/viz"
)

type plotCommand struct {
	Runs       []string    `arg:"" name:"folder" help:"Folders of runs or studies."`
	Out        string      `placeholder:"FILE" help:"A .png, .svg or .pdf file, or .csv for the numbers."`
	NodeWeight bool        `xor:"what" help:"Draw the node level's weight, 1 − α."`
	Curves     bool        `xor:"what" help:"Draw the loss and the score."`
	Track      string      `xor:"what" placeholder:"NAME" help:"Draw another value that a layer tracks."`
	Epochs     bool        `help:"Put epochs on the x axis, not steps."`
	Xlim       limits      `placeholder:"FROM,TO" help:"The range of the x axis."`
	Ylim       limits      `placeholder:"FROM,TO" help:"The range of the y axis, or of each in turn."`
	Width      figureWidth `placeholder:"SIZE" help:"column, page, or a length such as 8.5cm or 3in."`
	Label      []string    `sep:"none" placeholder:"TEXT" help:"A legend label. Give one for each run or each line."`
	Title      string      `placeholder:"TEXT" help:"A title above the figure."`
	NoFootnote bool        `help:"Leave out the notes below the figure."`
	Jobs       string      `placeholder:"DIR" help:"A study's jobs, if they lie outside its folder."`
}

func (*plotCommand) Help() string {
	return "Example:\n\n    cgt plot runs/001 runs/002 --width column --out alpha.pdf"
}

func (p *plotCommand) Run(c *console) error {
	figure, name, err := p.figure()
	if err != nil {
		return err
	}
	figure.Title, figure.Width = p.Title, cmp.Or(vg.Length(p.Width), figure.Width)
	if p.NoFootnote {
		figure.Notes = nil
	}
	if max(len(p.Xlim), len(p.Ylim)) > 2*len(figure.Plots) {
		return errors.New("there are more ranges than the figure has axes")
	}
	for i, panel := range figure.Plots {
		p.Xlim.apply(&panel.X, i)
		p.Ylim.apply(&panel.Y, i)
	}
	out := cmp.Or(p.Out, name+".png")
	if err := c.checkOutput(out); err != nil {
		return err
	}
	return c.saveOutput(out, figure.Save)
}

func (p *plotCommand) figure() (figure *viz.Figure, name string, err error) {
	if p.Jobs != "" && !slices.ContainsFunc(p.Runs, study.IsFolder) {
		return nil, "", errors.New("--jobs is for the folder of a study, and none is given")
	}
	chart := experiment.Chart{Labels: p.Label, Epochs: p.Epochs}
	for _, dir := range p.Runs {
		runs := make([]*experiment.History, 1)
		if study.IsFolder(dir) {
			runs, err = study.ReadHistories(dir, p.Jobs)
		} else {
			runs[0], err = experiment.ReadHistory(dir)
		}
		if err != nil {
			return nil, "", err
		}
		chart.Runs = append(chart.Runs, runs...)
	}
	switch {
	case p.Curves:
		figure, err = chart.Curves()
		return figure, "curves", err
	case p.Track != "":
		figure, err = chart.Tracked(p.Track)
		return figure, path.Base(p.Track), err
	}
	figure, err = chart.KernelWeight(viz.KernelWeightOptions{NodeWeight: p.NodeWeight})
	return figure, "kernel-weight", err
}

// limits has the two ends of an axis, once for all panels or once for each.
type limits []float64

func (l limits) Validate() error {
	for ends := range slices.Chunk(l, 2) {
		if len(ends) < 2 || !(ends[1]-ends[0] > 1e-12*math.Abs(ends[0])+1e-100 && ends[1]-ends[0] < 1e100) {
			return errors.New("a range is a lower and a higher number, such as 0.4,0.6")
		}
	}
	return nil
}

func (l limits) apply(a *plot.Axis, panel int) {
	if len(l) > 0 {
		a.Min, a.Max = l[2*panel%len(l)], l[2*panel%len(l)+1]
	}
}

type figureWidth vg.Length

func (w *figureWidth) UnmarshalText(text []byte) error {
	size := strings.ToLower(strings.ReplaceAll(string(text), " ", ""))
	width, err := font.ParseLength(cmp.Or(map[string]string{"column": "3.25in", "page": "6.75in"}[size], size))
	if err != nil || !(2*vg.Inch <= width && width <= 20*vg.Inch) {
		return fmt.Errorf("%q is not column, page, or a length from 2in to 20in with its unit: in, cm, mm or pt", text)
	}
	*w = figureWidth(width)
	return nil
}
