package study

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/internal/keyvalue"
	"github.com/cgt-go/cgt/models"
)

// setting is a value for one key of a [models.Config].
type setting struct {
	key, value string
	items      []string // of a value that was written as a list
}

func (s setting) String() string { return s.key + "=" + s.value }

func (s setting) apply(format models.Format, c *models.Config) error {
	if len(s.items) > 0 {
		return c.SetList(s.key, s.items)
	}
	return format.Set(c, s.key, s.value)
}

// readSetting returns the pair as a setting, if it is a good one.
func readSetting(p keyvalue.Pair) (s setting, err error) {
	s.key = p.Key
	switch {
	case p.IsList() && p.Value.Decode(&s.items) == nil:
		s.value = strings.Join(s.items, ",")
	case p.IsList() || p.IsMapping():
		// An unknown key is the likelier mistake, as in a misspelt "search".
		if err := new(models.Config).Set(p.Key, ""); err == nil || !strings.Contains(err.Error(), "no setting") {
			return s, p.Errorf("expected a value or a list of values")
		}
	case !p.IsNull():
		s.value = p.Value.Value
	}
	// A setting that has since been deleted is refused only in training.
	if err := s.apply(firstFormat, &models.Config{}); err != nil {
		return s, fmt.Errorf("line %d: %w", p.Line, err)
	}
	return s, nil
}

// settings are applied in their order.
type settings []setting

func (all settings) String() string {
	words := make([]string, len(all))
	for i, s := range all {
		words[i] = s.String()
	}
	return strings.Join(words, " ")
}

func (all settings) apply(format models.Format, c *models.Config) error {
	for _, s := range all {
		if err := s.apply(format, c); err != nil {
			return err
		}
	}
	return nil
}

// get returns the last value of a key, or "".
func (all settings) get(key string) string {
	for _, s := range slices.Backward(all) {
		if s.key == key {
			return strings.TrimSpace(s.value)
		}
	}
	return ""
}

// parseSettings reads texts of the form KEY=VALUE.
func parseSettings(texts []string) (all settings, err error) {
	for _, text := range texts {
		key, value, ok := strings.Cut(text, "=")
		if !ok {
			return nil, fmt.Errorf("the setting %q is not of the form KEY=VALUE", text)
		}
		all = append(all, setting{key: keyvalue.Key(key), value: value})
	}
	return all, all.apply(firstFormat, &models.Config{})
}

// ofDataset reports whether a key says what is read, or how it is split and
// scored. Models that differ in such a key could not be compared.
func ofDataset(key string) bool {
	fields := slices.Concat(reflect.VisibleFields(reflect.TypeFor[models.Input]()), reflect.VisibleFields(reflect.TypeFor[models.Protocol]()))
	return slices.ContainsFunc(fields, func(f reflect.StructField) bool { return f.Tag.Get("yaml") == key })
}
