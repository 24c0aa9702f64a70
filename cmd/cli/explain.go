package cli

import (
	"fmt"

	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train/experiment"
)

type explainCommand struct {
	Model  string `arg:"" help:"A model file or a run folder."`
	Data   string `arg:"" help:"A path, or a dataset's name."`
	Graph  string `required:"" placeholder:"ID" help:"The graph's id, as cgt predict writes it."`
	Target string `placeholder:"NAME" help:"Which of several targets to explain (default: the first)."`
	graphOutput
	columnFlags
}

// graphOutput says where the picture or the numbers of one graph go.
type graphOutput struct {
	Out  string `xor:"output" placeholder:"FILE" help:"The graph as .png, .svg or .pdf, or its nodes as .csv or .json (default: CSV on standard output)."`
	JSON bool   `xor:"output" name:"json" help:"Write JSON on standard output."`
}

func (*explainCommand) Help() string {
	return "Example:\n\n    cgt explain runs/001 molecules.csv --graph mol-017 --out why.png"
}

func (x *explainCommand) Run(c *console) error {
	if err := c.checkOutput(x.Out, x.Data); err != nil {
		return err
	}
	model, err := models.Load(x.Model)
	if err != nil {
		return err
	}
	source, err := x.open(c, model, x.Data)
	if err != nil {
		return err
	}
	defer source.Close()
	g, warnings, err := experiment.FindGraph(source.Records(), x.Graph)
	if err != nil {
		return err
	}
	c.warn(warnings)
	e, err := experiment.Explain(model, g, x.Target)
	if err != nil {
		return fmt.Errorf("graph %q: %w", x.Graph, err)
	}
	return x.write(c, e)
}

func (o graphOutput) write(c *console, e *experiment.Explanation) error {
	c.warn(e.Warnings)
	fmt.Fprintln(c.log, e.Summary())
	switch {
	case o.JSON:
		return e.WriteJSON(c.out)
	case o.Out == "" || o.Out == "-":
		return e.WriteCSV(c.out)
	}
	return c.saveOutput(o.Out, e.Save)
}
