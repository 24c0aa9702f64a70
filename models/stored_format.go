package models

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data"
)

// Format reads presets and settings as the release did that wrote this version of
// the files, so that its runs and jobs are known by the command that made them.
// The zero Format is that of this release.
type Format int

const tunedOfFormat1 = `{format_version: 1, folds: 1, features: scaled, edge_features: true, width: 64, stem: auto,
  stem_layers: 3, readout: mean+sum, input_skip: true, dropout: 0.1, batch_size: 32, batch_nodes: 50000, lr: 2e-3,
  schedule: cosine, weight_decay: 1e-3, decay_limit: 5000, averaging: 0.99, epochs: 100, patience: 20}`

// FormatOf returns the format of a run's config.yaml.
func FormatOf(path string) (Format, error) {
	entries, err := entriesOfFile(path)
	if err != nil {
		return 0, err
	}
	version, err := versionOf(entries)
	return Format(version), err
}

func entriesOfFile(path string) ([]entry, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readEntries(file)
}

// Start returns the named preset, or else the dataset's own. A dataset of the
// paper keeps its protocol, so that scores compare with the published ones, and
// "paper" means the paper's settings for it.
func (f Format) Start(info data.Info, preset string) (Config, error) {
	own := PresetFor(info)
	c, err := f.preset(own)
	benchmark := own != "tuned"
	if err != nil || preset == "" || benchmark && strings.EqualFold(preset, "paper") {
		return c, err
	}
	named, err := f.preset(preset)
	if benchmark {
		named.Protocol = c.Protocol
	}
	return named, err
}

func (f Format) preset(name string) (Config, error) {
	if f != 1 || !strings.EqualFold(name, "tuned") {
		return Preset(name)
	}
	c := paper()
	err := c.ReadYAML(strings.NewReader(tunedOfFormat1))
	return c, err
}

// Set is [Config.Set], with the settings that have since been deleted.
func (f Format) Set(c *Config, key, value string) error {
	if f == 1 && normalKey(key) == "decay_limit" {
		return parseScalar(strings.TrimSpace(value), reflect.ValueOf(&c.decayLimit).Elem())
	}
	return c.Set(key, value)
}

// ReadFile is [Config.ReadFile], with the settings that have since been deleted.
func (f Format) ReadFile(c *Config, path string) error {
	entries, err := entriesOfFile(path)
	at := slices.IndexFunc(entries, func(e entry) bool { return e.key == "decay_limit" })
	if err != nil || f != 1 || at < 0 {
		return c.ReadFile(path)
	}
	if err = f.Set(c, entries[at].key, entries[at].text); err == nil {
		err = c.apply(slices.Delete(entries, at, at+1))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Departures has the settings that differ from the preset "paper". They name the
// same training in every release, since one that is added has the old behaviour there.
func (c Config) Departures() map[string]string {
	values := c.values()
	for key, value := range paper().values() {
		if values[key] == value {
			delete(values, key)
		}
	}
	if c.decayLimit > 0 {
		values["decay_limit"] = fmt.Sprint(c.decayLimit)
	}
	return values
}
