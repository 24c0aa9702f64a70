package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/cgt-go/cgt/models"
)

type modelsCommand struct {
	Settings bool `help:"Also list each model's own settings."`
}

func (*modelsCommand) Help() string { return "Example:\n\n    cgt models --settings" }

func (m *modelsCommand) Run(c *console) error {
	table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	for _, d := range models.Definitions() {
		fmt.Fprintf(table, "%s\t%s\n", d.Name, d.Summary)
		for _, option := range d.Options {
			if m.Settings {
				fmt.Fprintf(table, "\t  %v\n", option)
			}
		}
	}
	return table.Flush()
}
