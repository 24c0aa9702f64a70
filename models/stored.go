package models

import (
	"fmt"
	"os"
	"slices"
	"strconv"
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
	err := c.ReadFile(path)
	return c, err
}

// ReadFile is [Config.ReadYAML] for a path.
func (c *Config) ReadFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := c.ReadYAML(file); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// apply sets what a file says, as its format meant it.
func (c *Config) apply(entries []entry) error {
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
		case e.key == "decay_limit" && version == 1:
			c.decayLimit, err = strconv.Atoi(e.text)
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
