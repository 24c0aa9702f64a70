package study

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt-go/cgt/internal/keyvalue"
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

func (e entry) named(name string) bool { return keyvalue.Key(e.name) == keyvalue.Key(name) }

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
	documents, err := keyvalue.Documents(s.Text)
	switch {
	case err != nil:
		return err
	case len(documents) == 0:
		return errors.New("the study is empty")
	case len(documents) > 1:
		return fmt.Errorf("line %d: a second document begins, and a file holds one study", documents[1].Line)
	}
	lists := map[string][]keyvalue.Pair{} // they are read last, as they refer to the rest
	err = documents[0].Each(func(p keyvalue.Pair) (err error) {
		switch p.Key {
		case "title":
			s.title, err = p.Text()
		case "caption":
			s.caption, err = p.Text()
		case "datasets", "models", "compare", "figures":
			lists[p.Key] = p.Items()
		case "data", "dataset", "model":
			err = p.Errorf("a study lists these under datasets and models")
		default:
			if !p.Shared || p.Key == "grid" || p.Key == "search" { // any other only holds what aliases take
				err = s.common.readOfAny(p)
			}
		}
		return err
	})
	err = cmp.Or(err, each(lists["datasets"], s.addDataset), each(lists["models"], s.addModel), each(lists["compare"], s.addComparison), each(lists["figures"], s.addFigure))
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

func each(items []keyvalue.Pair, read func(keyvalue.Pair) error) error {
	for _, item := range items {
		if err := read(item); err != nil {
			return err
		}
	}
	return nil
}

// read takes the keys that every level has.
func (e *entry) read(p keyvalue.Pair) (err error) {
	switch p.Key {
	case "preset":
		if e.preset, err = p.Text(); err != nil {
			return err
		}
		if _, err := models.Preset(e.preset); err != nil {
			return p.Errorf("%w", err)
		}
	case "seeds":
		e.seeds, err = readCount(p, maxSeeds)
	case "settings":
		err = p.Errorf("settings need no heading: write them directly, as in epochs: 100")
	default:
		var s setting
		s, err = readSetting(p)
		e.settings = append(e.settings, s)
	}
	return err
}

func readCount(p keyvalue.Pair, most int) (int, error) {
	n, err := strconv.Atoi(p.Value.Value)
	if err != nil || n < 1 || n > most {
		return 0, p.Errorf("%q is not a whole number between 1 and %d", p.Value.Value, most)
	}
	return n, nil
}

// readOfAny also takes the keys that vary settings.
func (e *entry) readOfAny(p keyvalue.Pair) (err error) {
	switch p.Key {
	case "grid":
		e.grid, err = readSpace(p)
	case "search":
		e.search, err = readSpace(p)
	case "trials":
		e.trials, err = readCount(p, maxPoints)
	default:
		err = e.read(p)
	}
	return err
}

// readItem reads an item of a list, where a bare value stands for the key main.
func (e *entry) readItem(item keyvalue.Pair, main string, read func(keyvalue.Pair) error) (err error) {
	e.line = item.Line
	if !item.IsMapping() {
		item.Key = main
		if _, err = item.Text(); err == nil {
			err = read(item)
		}
		return err
	}
	err = item.Each(func(p keyvalue.Pair) (err error) {
		if p.Key != "name" {
			return read(p)
		}
		e.name, err = p.Text()
		return err
	})
	if err == nil && e.settings.get(main) == "" {
		return item.Errorf("the entry lacks the key %s", main)
	}
	return err
}

func (s *Study) addDataset(item keyvalue.Pair) error {
	var e entry
	err := e.readItem(item, "data", func(p keyvalue.Pair) (err error) {
		switch p.Key {
		case "kind":
			e.kind, err = p.Text()
		case "model":
			err = p.Errorf("a dataset cannot choose the model")
		default:
			err = e.read(p)
		}
		return err
	})
	e.name = cmp.Or(e.name, filepath.Base(e.settings.get("data")))
	if err == nil && s.hasDataset(e.name) {
		return item.Errorf("%s is listed twice: give each its own name", e.name)
	}
	s.datasets = append(s.datasets, e)
	return err
}

func (s *Study) hasDataset(name string) bool {
	return slices.ContainsFunc(s.datasets, func(e entry) bool { return e.named(name) })
}

func (s *Study) hasRow(name string) bool {
	return slices.ContainsFunc(s.rows, func(r row) bool { return r.named(name) })
}

// withinDataset refuses what a model may not set, and passes on the rest.
func withinDataset(read func(keyvalue.Pair) error) func(keyvalue.Pair) error {
	return func(p keyvalue.Pair) error {
		if p.Key != "seeds" && ofDataset(p.Key) {
			return p.Errorf("it belongs to a dataset or the whole study, so that all models meet the same folds")
		}
		return read(p)
	}
}

func (s *Study) addModel(item keyvalue.Pair) error {
	e := entry{perDataset: map[string]entry{}}
	err := e.readItem(item, "model", withinDataset(func(p keyvalue.Pair) error {
		if p.Key != "per_dataset" {
			return e.readOfAny(p)
		}
		return p.Each(func(p keyvalue.Pair) error {
			if !s.hasDataset(p.Name) {
				return p.Errorf("the study has no such dataset")
			}
			var own entry
			err := p.Each(withinDataset(own.read))
			e.perDataset[p.Key] = own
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
			return item.Errorf("%s is listed twice: give each its own name", r.name)
		}
		if len(s.rows) == maxPoints {
			return item.Errorf("the table has more than the limit of %d rows", maxPoints)
		}
		s.rows = append(s.rows, r)
	}
	return err
}

func (s *Study) addComparison(item keyvalue.Pair) error {
	name, err := item.Text()
	if err == nil && !s.hasRow(name) {
		return item.Errorf("the study has no model named %q", name)
	}
	s.compare = append(s.compare, name)
	return err
}

func (s *Study) addFigure(item keyvalue.Pair) error {
	name, err := item.Text()
	name = strings.ToLower(name)
	if err == nil && !slices.Contains(figureNames, name) {
		return item.Errorf("%q is not one of %s", name, strings.Join(figureNames, ", "))
	}
	s.figures = append(s.figures, name)
	return err
}
