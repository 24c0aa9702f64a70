package experiment

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

func (c Chart) relabel(labels []string) ([]string, error) {
	switch len(c.Labels) {
	case 0:
		return labels, nil
	case len(labels):
		return c.Labels, nil
	}
	return nil, fmt.Errorf("the labels must be one for each of the lines %q, and there are %d", labels, len(c.Labels))
}

// names labels runs by their dataset and the settings that differ and, as far as
// it takes to tell them apart, by their folder.
func (c Chart) names() (names []string) {
	keys := c.differingSettings()
	for _, folder := range []func(dir string) string{nil, filepath.Base, filepath.Clean} {
		names = nil
		for _, h := range c.Runs {
			var details []string
			for _, key := range keys {
				if h.settings != nil && h.settings.Get(key) != "" {
					details = append(details, strings.TrimPrefix(key+"="+h.settings.Get(key), "model="))
				}
			}
			if folder != nil {
				details = append(details, folder(h.Dir))
			}
			names = append(names, strings.TrimSuffix(h.Name+" ("+strings.Join(details, ", ")+")", " ()"))
		}
		if len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names) {
			break
		}
	}
	return names
}

// differingSettings compares runs on one dataset, as datasets have presets of their
// own. It leaves out all but the model where a legend has no room for them.
func (c Chart) differingSettings() []string {
	const most = 3
	var model, others []string
	for i, a := range c.Runs {
		for _, b := range c.Runs[:i] {
			if a.settings == nil || b.settings == nil {
				continue
			}
			for _, key := range a.settings.Differences(*b.settings) {
				if key == "model" {
					model = []string{key}
				} else if a.Name == b.Name && key != "data" && !slices.Contains(others, key) {
					others = append(others, key)
				}
			}
		}
	}
	if len(others) > most {
		return model
	}
	return append(model, others...)
}
