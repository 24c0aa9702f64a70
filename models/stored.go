package models

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt-go/cgt/internal/keyvalue"
)

// This file is the one place that knows what earlier releases stored.
//
// Stored settings must mean what they meant. So whatever a release adds that
// changes a model, its training or the graphs that are read, and with them the
// data's fingerprint, comes with a setting whose value in the preset "paper" is
// the old behaviour, and with an entry in addedIn.

// FormatVersion is that of the model files, run folders and settings that this release writes.
const FormatVersion = 2

const versionKey = "format_version"

// addedIn gives the format since which every file names a setting.
var addedIn = map[string]int{"input_skip": 2, "key_norm": 2, "normalise": 2, "decay": 2, "head": 2}

// Format 1 wrote no version, but over 50 settings. A file with more than this
// many is one of those, or an edited copy. A shorter one is a user's own.
const mostSettingsByHand = 40

// ReadSettings returns the settings that a run has stored in its config.yaml.
func ReadSettings(path string) (Config, error) {
	c := paper()
	err := Format(FormatVersion).ReadFile(&c, path)
	return c, err
}

// apply sets what a file says, as its format meant it.
func (c *Config) apply(entries []entry, reader Format) error {
	version, err := versionOf(entries)
	if err != nil {
		return err
	}
	for key, since := range addedIn {
		if version < since {
			_ = c.Set(key, paper().Get(key)) // the preset's own value
		}
	}
	for _, e := range entries {
		switch {
		case e.key == versionKey:
		case e.key == "decay_limit" && (version == 1 || reader == 1):
			err = Format(1).Set(c, e.key, e.text)
		default:
			err = c.set(e.key, e.text, e.items)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", e.line, err)
		}
	}
	return nil
}

func versionOf(entries []entry) (int, error) {
	at := slices.IndexFunc(entries, func(e entry) bool { return e.key == versionKey })
	if at < 0 && len(entries) > mostSettingsByHand {
		return 1, nil
	} else if at < 0 {
		return FormatVersion, nil
	}
	version, err := strconv.Atoi(entries[at].text)
	if err != nil || version < 1 {
		return 0, fmt.Errorf("line %d: %q is not a format version", entries[at].line, entries[at].text)
	}
	if version > FormatVersion {
		return 0, fmt.Errorf("the settings have format version %d, newer than the %d that this program reads: upgrade cgt", version, FormatVersion)
	}
	return version, nil
}

// Migrated ends the migration of stored settings, where that needs the data:
// format 1 had no weight decay with more training graphs than its decay_limit.
func (c Config) Migrated(trainingGraphs int) Config {
	if c.decayLimit > 0 && trainingGraphs > c.decayLimit {
		c.WeightDecay = 0
	}
	c.decayLimit = 0
	return c
}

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
	version, badVersion := versionOf(entries)
	return Format(version), cmp.Or(err, badVersion)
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
	if f == 1 && keyvalue.Key(key) == "decay_limit" {
		return parseScalar(strings.TrimSpace(value), reflect.ValueOf(&c.decayLimit).Elem())
	}
	return c.Set(key, value)
}

// ReadFile is [Config.ReadYAML] for a path, with the settings that have since been deleted.
func (f Format) ReadFile(c *Config, path string) error {
	entries, err := entriesOfFile(path)
	if err != nil {
		return err
	}
	if err := c.apply(entries, f); err != nil {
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
