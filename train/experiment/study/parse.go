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

// level is where an entry stands in the file.
type level int

const (
	inStudy level = iota
	inDataset
	inModel
	inPerDataset
)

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
				err = s.read(&s.common, inStudy, p)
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

// read takes one key of an entry. What is no key of its level is a setting.
func (s *Study) read(e *entry, at level, p keyvalue.Pair) (err error) {
	varies := at == inStudy || at == inModel
	switch {
	case p.Key == "name" && (at == inDataset || at == inModel):
		e.name, err = p.Text()
	case p.Key == "kind" && at == inDataset:
		e.kind, err = p.Text()
	case p.Key == "preset":
		e.preset = strings.TrimSpace(p.Value.Value)
		if _, err := models.Preset(e.preset); err != nil {
			return p.Errorf("%w", err)
		}
	case p.Key == "seeds":
		e.seeds, err = readCount(p, maxSeeds)
	case p.Key == "grid" && varies:
		e.grid, err = readSpace(p)
	case p.Key == "search" && varies:
		e.search, err = readSpace(p)
	case p.Key == "trials" && varies:
		e.trials, err = readCount(p, maxPoints)
	case p.Key == "per_dataset" && at == inModel:
		return p.Each(func(dataset keyvalue.Pair) error {
			if !s.hasDataset(dataset.Name) {
				return dataset.Errorf("the study has no such dataset")
			}
			var own entry
			err := dataset.Each(func(p keyvalue.Pair) error { return s.read(&own, inPerDataset, p) })
			e.perDataset[dataset.Key] = own
			return err
		})
	case p.Key == "settings":
		return p.Errorf("settings need no heading: write them directly, as in epochs: 100")
	case p.Key == "model" && at == inDataset:
		return p.Errorf("a dataset cannot choose the model")
	case ofDataset(p.Key) && at >= inModel:
		return p.Errorf("it belongs to a dataset or the whole study, so that all models meet the same folds")
	default:
		var set setting
		set, err = readSetting(p)
		e.settings = append(e.settings, set)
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

// readItem reads an item of a list, where a bare value stands for the key main.
func (s *Study) readItem(item keyvalue.Pair, at level, main string) (e entry, err error) {
	e = entry{line: item.Line, perDataset: map[string]entry{}}
	if item.IsMapping() {
		err = item.Each(func(p keyvalue.Pair) error { return s.read(&e, at, p) })
	} else {
		e.settings = settings{{key: main}}
		e.settings[0].value, err = item.Text()
	}
	if err == nil && e.settings.get(main) == "" {
		err = item.Errorf("the entry lacks the key %s", main)
	}
	return e, err
}

func (s *Study) addDataset(item keyvalue.Pair) error {
	e, err := s.readItem(item, inDataset, "data")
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

func (s *Study) addModel(item keyvalue.Pair) error {
	e, err := s.readItem(item, inModel, "model")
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
