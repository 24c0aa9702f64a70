package experiment

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

// Request says what to train. Each field overrides those above it. The zero
// Request trains on the generated dataset.
type Request struct {
	// Preset names the settings to start from. By default a dataset of the
	// paper brings its own, and other data gets "tuned".
	Preset string `json:"preset,omitempty"`
	// Config is the path of a YAML file of settings.
	Config string `json:"config,omitempty"`
	// Settings are of the form KEY=VALUE.
	Settings []string `json:"settings,omitempty"`
	// Data is a path or a dataset's name, and Targets are its label columns.
	Data    string   `json:"data,omitempty"`
	Targets []string `json:"targets,omitempty"`

	// A request to resume a run is read in that run's format, over its settings.
	format  models.Format
	resumed *models.Config
}

func (r Request) empty() bool {
	return r.Preset == "" && r.Config == "" && r.Data == "" && len(r.Settings) == 0 && len(r.Targets) == 0
}

// load reads the data, and returns it with the settings that apply to it.
func (r Request) load(ctx context.Context, unlabelled bool) (*data.Dataset, models.Config, error) {
	// The settings say how to read the data, and the data says which preset applies.
	c, err := r.resolve(data.Info{})
	if err != nil {
		return nil, c, err
	}
	options := c.ReadOptions()
	options.Unlabelled = unlabelled
	dataset, err := datasets.Load(ctx, c.Data, options)
	if err != nil {
		return nil, c, err
	}
	c, err = r.resolve(dataset.Info)
	return dataset, c, err
}

// Prepare reads the data and makes it ready for training.
func (r Request) Prepare(ctx context.Context, threads int) (*train.Data, error) {
	dataset, c, err := r.load(ctx, false)
	if err != nil {
		return nil, err
	}
	return train.Prepare(ctx, dataset, c, threads)
}

func (r Request) resolve(info data.Info) (models.Config, error) {
	c, err := r.format.Start(info, r.Preset)
	if err != nil {
		return c, err
	}
	if r.resumed != nil && r.Preset == "" {
		c = *r.resumed
	} else if r.resumed != nil {
		c.Data = r.resumed.Data
	}
	if r.Config != "" {
		if err := r.format.ReadFile(&c, r.Config); err != nil {
			return c, err
		}
	}
	for _, setting := range r.Settings {
		key, value, ok := strings.Cut(setting, "=")
		if !ok {
			return c, fmt.Errorf("the setting %q is not of the form KEY=VALUE", setting)
		}
		if err := r.format.Set(&c, key, value); err != nil {
			return c, err
		}
	}
	if len(r.Targets) > 0 {
		c.Targets = slices.Clone(r.Targets)
	}
	c.Data = anchored(cmp.Or(r.Data, c.Data))
	return c, c.Validate()
}

// anchored makes the path of an existing file absolute, so that a run can be
// resumed or repeated from another folder. It leaves a dataset's name alone.
func anchored(path string) string {
	if _, err := os.Stat(path); err == nil {
		if absolute, err := filepath.Abs(path); err == nil {
			return absolute
		}
	}
	return path
}
