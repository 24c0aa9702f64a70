package experiment

import (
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

// general is the preset of data that has none of its own.
const general = "tuned"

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
}

func (r Request) empty() bool {
	return r.Preset == "" && r.Config == "" && r.Data == "" && len(r.Settings) == 0 && len(r.Targets) == 0
}

// load reads the data, and returns it with the settings that apply to it.
func (r Request) load(ctx context.Context, unlabelled bool) (*data.Dataset, models.Config, error) {
	// The settings say how to read the data, and the data says which preset applies.
	c, err := r.resolve(general)
	if err != nil {
		return nil, c, err
	}
	options := c.ReadOptions()
	options.Unlabelled = unlabelled
	dataset, err := datasets.Load(ctx, c.Data, options)
	if err != nil {
		return nil, c, err
	}
	c, err = r.Resolve(dataset.Info)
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

// resolve returns the settings for data whose own preset is the given one.
func (r Request) resolve(own string) (models.Config, error) {
	c, err := models.Preset(own)
	if err != nil {
		return c, err
	}
	// On a dataset of the paper, "paper" means the paper's settings for it.
	if r.Preset != "" && (own == general || !strings.EqualFold(r.Preset, "paper")) {
		protocol := c.Protocol
		if c, err = models.Preset(r.Preset); err != nil {
			return c, err
		}
		if own != general {
			c.Protocol = protocol // so that scores compare with the published ones
		}
	}
	if err := r.apply(&c); err != nil {
		return c, err
	}
	return c, c.Validate()
}

func (r Request) apply(c *models.Config) error {
	if r.Config != "" {
		if err := c.ReadFile(r.Config); err != nil {
			return err
		}
	}
	for _, setting := range r.Settings {
		key, value, ok := strings.Cut(setting, "=")
		if !ok {
			return fmt.Errorf("the setting %q is not of the form KEY=VALUE", setting)
		}
		if err := c.Set(key, value); err != nil {
			return err
		}
	}
	if r.Data != "" {
		c.Data = r.Data
	}
	if len(r.Targets) > 0 {
		c.Targets = slices.Clone(r.Targets)
	}
	c.Data = anchored(c.Data)
	return nil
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
