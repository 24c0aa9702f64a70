package cli

import (
	"cmp"
	"fmt"
	"io"

	"github.com/cgt-go/cgt/data/datasets"
	"github.com/cgt-go/cgt/internal/whole"
	"github.com/cgt-go/cgt/models"
)

type predictCommand struct {
	Model string `arg:"" help:"A model file or a run folder."`
	Data  string `arg:"" help:"A path, or a dataset's name."`
	Out   string `placeholder:"FILE" help:"The CSV file to write (default: standard output)."`
	columnFlags
	threadsFlag
}

// columnFlags name columns that go by other names than in the training data.
type columnFlags struct {
	IDColumn     string `name:"id-column" placeholder:"NAME" help:"The column that names the graphs."`
	SMILESColumn string `name:"smiles-column" placeholder:"NAME" help:"The column of molecules."`
}

// open opens data as a model needs it.
func (f columnFlags) open(c *console, m *models.Model, pathOrName string) (*datasets.Source, error) {
	options := m.ReadOptions()
	options.ID, options.SMILES = cmp.Or(f.IDColumn, options.ID), cmp.Or(f.SMILESColumn, options.SMILES)
	options.Required = []string{f.IDColumn, f.SMILESColumn}
	return datasets.Open(c.ctx, pathOrName, options)
}

func (*predictCommand) Help() string {
	return "Example:\n\n    cgt predict runs/001 new-molecules.csv --out predictions.csv"
}

func (p *predictCommand) Run(c *console) error {
	if err := c.checkOutput(p.Out, p.Data); err != nil {
		return err
	}
	model, err := models.Load(p.Model)
	if err != nil {
		return err
	}
	source, err := p.open(c, model, p.Data)
	if err != nil {
		return err
	}
	defer source.Close()

	table := &predictor{model: model, threads: int(p.Threads)}
	predict := func(w io.Writer) error {
		switch err := table.write(c.ctx, w, source); {
		case err != nil:
			return err
		case table.rows == 0:
			return fmt.Errorf("%s holds no graphs", p.Data)
		case table.bad.count == table.rows:
			return fmt.Errorf("none of the %d rows could be predicted, starting with: %w", table.rows, table.bad.first)
		}
		return nil
	}
	if p.Out == "" || p.Out == "-" {
		err = predict(c.out)
	} else {
		err = whole.Stream(p.Out, predict)
	}
	if err == nil {
		c.warn(append(table.warnings, source.Warnings()...))
		table.conclude(c.log)
	}
	return err
}
