package experiment

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
	"github.com/cgt-go/cgt/internal/runfolder"
	"github.com/cgt-go/cgt/internal/whole"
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

// remember stores the request at once, since reading the data may take a while.
// An empty request becomes the one that is stored, until the settings are.
func (r *Request) remember(f *runfolder.Folder) error {
	if f.Has(runfolder.Config) {
		return nil
	}
	if text, err := os.ReadFile(f.Path(runfolder.Request)); err == nil {
		var earlier Request
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.DisallowUnknownFields()
		if decoder.Decode(&earlier) != nil {
			return f.Occupied(runfolder.Request)
		}
		if r.empty() {
			*r = earlier
		}
	}
	stored := *r
	stored.Data, stored.Config = anchored(r.Data), anchored(r.Config)
	text, _ := json.Marshal(stored) // it is only text
	return whole.Write(f.Path(runfolder.Request), text)
}

// prepare makes the data ready for training. In a new folder it then writes the
// settings, and in an old one it holds the request to them.
func (r Request) prepare(ctx context.Context, f *runfolder.Folder, threads int) (*train.Data, error) {
	if f.Has(runfolder.Config) {
		stored, err := models.ReadSettings(f.Path(runfolder.Config))
		if err != nil {
			return nil, err
		}
		r.resumed = &stored
		r.format, _ = models.FormatOf(f.Path(runfolder.Config)) // it has just been read
	}
	dataset, c, err := r.load(ctx, false)
	if err != nil {
		return nil, err
	}
	d, err := train.Prepare(ctx, dataset, c, threads)
	if err != nil {
		return nil, err
	}
	if r.resumed != nil {
		return d, f.Check(d, *r.resumed)
	}
	d.Blueprint.Config = d.Blueprint.Config.Migrated(len(d.Folds[0].Train))
	// A mistake in the model should show before the folder counts as a run.
	if _, err := train.New(d, d.Folds[0], 0); err != nil {
		return nil, err
	}
	return d, f.Begin(d)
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
