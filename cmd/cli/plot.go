package cli

import (
	"cmp"
	"path"

	"github.com/cgt-go/cgt/train/experiment"
	"github.com/cgt-go/cgt/viz"
)

type plotCommand struct {
	Runs       []string `arg:"" name:"run" help:"Run folders: a line for each."`
	Out        string   `placeholder:"FILE" help:"A .png, .svg or .pdf file (default: kernel-weight.png)."`
	NodeWeight bool     `xor:"what" help:"Draw the node level's weight, 1 − α."`
	Curves     bool     `xor:"what,title" help:"Draw the loss and the score."`
	Track      string   `xor:"what,title" placeholder:"NAME" help:"Draw another value that a layer tracks."`
	Title      string   `xor:"title" placeholder:"TEXT" help:"A title above the kernel weights."`
}

func (*plotCommand) Help() string {
	return "Example:\n\n    cgt plot runs/001 runs/002 --out alpha.pdf"
}

func (p *plotCommand) Run(c *console) error {
	figure, name, err := p.figure()
	if err != nil {
		return err
	}
	out := cmp.Or(p.Out, name+".png")
	if err := c.checkOutput(out); err != nil {
		return err
	}
	return c.saveOutput(out, figure.Save)
}

func (p *plotCommand) figure() (figure *viz.Figure, name string, err error) {
	switch {
	case p.Curves:
		figure, err = experiment.PlotCurves(p.Runs)
		return figure, "curves", err
	case p.Track != "":
		figure, err = experiment.PlotTracked(p.Runs, p.Track)
		return figure, path.Base(p.Track), err
	}
	figure, err = experiment.PlotKernelWeight(p.Runs, viz.KernelWeightOptions{NodeWeight: p.NodeWeight, Title: p.Title})
	return figure, "kernel-weight", err
}
