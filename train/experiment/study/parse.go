package study

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/cgt-go/cgt/models"
)

// entry is what the file says of a dataset, of a model, or of all of them.
type entry struct {
	line         int
	name, preset string
	settings     settings
	seeds        int // 0 where it is not given

	// Of a dataset.
	kind string
	// Of a model.
	grid, search space
	trials       int
	perDataset   map[string]entry // by the key of the dataset's name
}

// row is a line of the table: a model at one point of its grid. It has several
// candidates if it searches, and otherwise one that sets nothing.
type row struct {
	model      entry
	name       string
	point      settings
	candidates []settings
}

func (r row) named(name string) bool {
	return strings.EqualFold(r.name, name) || strings.EqualFold(r.model.name, name)
}

const maxSeeds = 1000

func (s *Study) parse() error {
	root, err := rootOf(s.Text)
	if err != nil {
		return err
	}
	lists := map[string]pair{}
	err = each(root, func(p pair) (err error) {
		switch p.key {
		case "title":
			s.title, err = p.text()
		case "caption":
			s.caption, err = p.text()
		case "datasets", "models", "compare", "figures":
			lists[p.key] = p
		case "data", "dataset", "model":
			err = p.errorf("a study lists these under datasets and models")
		default:
			err = s.common.readOfAny(p)
		}
		return err
	})
	for _, list := range []struct {
		key  string
		read func(pair) error
	}{{"datasets", s.addDataset}, {"models", s.addModel}, {"compare", s.addComparison}, {"figures", s.addFigure}} {
		if p, ok := lists[list.key]; ok {
			for _, item := range p.items() {
				if err == nil {
					err = list.read(item)
				}
			}
		}
	}
	if err != nil {
		return err
	}
	if len(s.datasets) == 0 || len(s.rows) == 0 {
		return errors.New("a study needs a list of datasets and a list of models")
	}
	if _, ok := lists["figures"]; !ok {
		s.figures = []string{scoresFigure}
	}
	return nil
}

// read takes the keys that every level has.
func (e *entry) read(p pair) (err error) {
	switch p.key {
	case "preset":
		if e.preset, err = p.text(); err != nil {
			return err
		}
		if _, err := models.Preset(e.preset); err != nil {
			return p.errorf("%w", err)
		}
	case "seeds":
		e.seeds, err = p.count(maxSeeds)
	case "settings":
		err = p.errorf("settings need no heading: write them directly, as in epochs: 100")
	default:
		var s setting
		s, err = p.setting()
		e.settings = append(e.settings, s)
	}
	return err
}

// readOfAny also takes the keys that vary settings.
func (e *entry) readOfAny(p pair) (err error) {
	switch p.key {
	case "grid":
		e.grid, err = readSpace(p)
	case "search":
		e.search, err = readSpace(p)
	case "trials":
		e.trials, err = p.count(maxPoints)
	default:
		err = e.read(p)
	}
	return err
}

// readItem reads an item of a list, where a bare value stands for the key main.
func (e *entry) readItem(item pair, main string, read func(pair) error) (err error) {
	e.line = item.line
	if item.value.Kind != yaml.MappingNode {
		item.key = main
		if _, err = item.text(); err == nil {
			err = read(item)
		}
		return err
	}
	err = each(item.value, func(p pair) (err error) {
		if p.key != "name" {
			return read(p)
		}
		e.name, err = p.text()
		return err
	})
	if err == nil && e.settings.get(main) == "" {
		return item.errorf("the entry lacks the key %s", main)
	}
	return err
}

func (s *Study) addDataset(item pair) error {
	var e entry
	err := e.readItem(item, "data", func(p pair) (err error) {
		switch p.key {
		case "kind":
			e.kind, err = p.text()
		case "model":
			err = p.errorf("a dataset cannot choose the model")
		default:
			err = e.read(p)
		}
		return err
	})
	e.name = cmp.Or(e.name, filepath.Base(e.settings.get("data")))
	if err == nil && s.hasDataset(e.name) {
		return item.errorf("%s is listed twice: give each its own name", e.name)
	}
	s.datasets = append(s.datasets, e)
	return err
}

func (s *Study) hasDataset(name string) bool {
	return slices.ContainsFunc(s.datasets, func(e entry) bool { return keyOf(e.name) == keyOf(name) })
}

// withinDataset refuses what a model may not set, and passes on the rest.
func withinDataset(read func(pair) error) func(pair) error {
	return func(p pair) error {
		if p.key != "seeds" && ofDataset(p.key) {
			return p.errorf("it belongs to a dataset or the whole study, so that all models meet the same folds")
		}
		return read(p)
	}
}

func (s *Study) addModel(item pair) error {
	e := entry{perDataset: map[string]entry{}}
	err := e.readItem(item, "model", withinDataset(func(p pair) error {
		if p.key != "per_dataset" {
			return e.readOfAny(p)
		}
		return each(p.value, func(p pair) error {
			if !s.hasDataset(p.name) {
				return p.errorf("the study has no such dataset")
			}
			var own entry
			err := each(p.value, withinDataset(own.read))
			e.perDataset[p.key] = own
			return err
		})
	}))
	if err != nil {
		return err
	}
	e.name = cmp.Or(e.name, e.settings.get("model"))
	rows, err := rowsOf(e, s.common)
	for _, r := range rows {
		if slices.ContainsFunc(s.rows, func(other row) bool { return strings.EqualFold(other.name, r.name) }) {
			return item.errorf("%s is listed twice: give each its own name", r.name)
		}
		if s.rows = append(s.rows, r); len(s.rows) > maxPoints {
			return item.errorf("the table has more than the limit of %d rows", maxPoints)
		}
	}
	return err
}

func (s *Study) addComparison(item pair) error {
	name, err := item.text()
	if err == nil && !slices.ContainsFunc(s.rows, func(r row) bool { return r.named(name) }) {
		return item.errorf("the study has no model named %q", name)
	}
	s.compare = append(s.compare, name)
	return err
}

func (s *Study) addFigure(item pair) error {
	name, err := item.text()
	if name = strings.ToLower(name); err == nil && !slices.Contains(figureNames, name) {
		return item.errorf("%q is not one of %s", name, strings.Join(figureNames, ", "))
	}
	s.figures = append(s.figures, name)
	return err
}
