package models

import (
	"bytes"
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data"
)

//go:embed presets/*.yaml
var presetFiles embed.FS

// Presets returns the names that Preset takes.
func Presets() []string {
	entries, _ := presetFiles.ReadDir("presets") // embedded, so it is there
	var names []string
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".yaml"))
	}
	return names
}

// Preset returns a named set of settings: "tuned" for data of your own, or a
// dataset's name, such as "MUTAG", for the paper's settings on it.
func Preset(name string) (Config, error) {
	names := Presets()
	at := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
	if at < 0 {
		return Config{}, fmt.Errorf("there is no preset %q: choose from %s", name, strings.Join(names, ", "))
	}
	var c Config
	for _, file := range []string{"paper", names[at]} {
		text, _ := presetFiles.ReadFile("presets/" + file + ".yaml")
		if err := c.ReadYAML(bytes.NewReader(text)); err != nil {
			return Config{}, fmt.Errorf("preset %s: %w", file, err)
		}
	}
	return c, nil
}

// paper returns the preset that no release changes.
func paper() Config {
	c, _ := Preset("paper") // embedded, so it is there
	return c
}

// PresetFor returns the name of the preset that suits a dataset.
func PresetFor(info data.Info) string {
	// A table that happens to be called MUTAG is not the benchmark.
	benchmark := slices.Contains([]string{"TU", "OGB", "generated"}, info.Format)
	if benchmark && slices.Contains(Presets(), info.Name) {
		return info.Name
	}
	return "tuned"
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
