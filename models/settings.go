package models

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt-go/cgt/internal/keyvalue"
)

// field is one setting of a Config, with the rules in its struct tag.
type field struct {
	key   string
	value reflect.Value
	tag   reflect.StructTag
}

func fieldsOf(c *Config) []field {
	var fields []field
	for _, f := range reflect.VisibleFields(reflect.TypeFor[Config]()) {
		if key := f.Tag.Get("yaml"); key != "" {
			fields = append(fields, field{key, reflect.ValueOf(c).Elem().FieldByIndex(f.Index), f.Tag})
		}
	}
	return fields
}

func keys() []string {
	var all []string
	for _, f := range fieldsOf(&Config{}) {
		all = append(all, f.key)
	}
	return all
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// Set changes the setting named key to a value given as text. Commas separate
// the items of a list. An unknown key or a bad value is an error that names it.
func (c *Config) Set(key, value string) error {
	return c.set(key, strings.TrimSpace(value), splitList(value))
}

// SetList is [Config.Set] for the items of a list, which may then hold commas.
func (c *Config) SetList(key string, items []string) error {
	return c.set(key, "["+strings.Join(items, ", ")+"]", items)
}

func splitList(value string) (items []string) {
	for item := range strings.SplitSeq(value, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Get returns the value of a setting as text, or "" if there is no such setting.
func (c Config) Get(key string) string { return c.values()[keyvalue.Key(key)] }

// Differences lists, in alphabetical order, the settings in which other differs from c.
func (c Config) Differences(other Config) []string {
	mine, theirs := c.values(), other.values()
	all := maps.Clone(mine)
	maps.Copy(all, theirs)
	return slices.DeleteFunc(sortedKeys(all), func(key string) bool { return mine[key] == theirs[key] })
}

// values has every setting as text. The keys of a study's jobs depend on the spelling.
func (c Config) values() map[string]string {
	values := map[string]string{}
	for _, f := range fieldsOf(&c) {
		values[f.key] = spell(f.value)
	}
	d, _ := lookUp(c.Model) // an unknown model has no options
	for _, option := range d.Options {
		values[option.key()] = spell(option.value(c))
	}
	return values
}

func spell(value reflect.Value) string {
	switch {
	case value.Kind() == reflect.Float64:
		return strconv.FormatFloat(value.Float(), 'g', -1, 64)
	case value.Kind() != reflect.Slice:
		return fmt.Sprint(value)
	case value.Len() == 0:
		return ""
	case value.Index(0).Kind() == reflect.String:
		return fmt.Sprintf("%q", value)
	}
	return fmt.Sprint(value)
}

// set takes a value both ways: as one text, and as the items of a list.
func (c *Config) set(key, text string, items []string) error {
	key = keyvalue.Key(key)
	for _, f := range fieldsOf(c) {
		if f.key == key {
			if err := f.parse(text, items); err != nil {
				return fmt.Errorf("setting %s: %w", key, err)
			}
			return nil
		}
	}
	// The model may be set later, so Validate checks that the option is its own.
	known := keys()
	for _, d := range Definitions() {
		if findOption(d.Options, key) != nil {
			options := map[string]string{}
			maps.Copy(options, c.options)
			options[key], c.options = text, options
			return nil
		}
		for _, option := range d.Options {
			known = append(known, option.key())
		}
	}
	return fmt.Errorf("there is no setting %q; the nearest is %s, and docs/settings.md lists them all", key, nearest(key, known))
}

// parse sets the field, and leaves it alone if the value is bad.
func (f field) parse(text string, items []string) error {
	parsed := field{f.key, reflect.New(f.value.Type()).Elem(), f.tag}
	if f.tag.Get("choices") != "" {
		text = strings.ToLower(text)
	}
	if f.value.Kind() != reflect.Slice {
		if err := parseScalar(text, parsed.value); err != nil {
			return err
		}
	} else {
		for _, item := range items {
			element := reflect.New(f.value.Type().Elem()).Elem()
			if err := parseScalar(item, element); err != nil {
				return err
			}
			parsed.value.Set(reflect.Append(parsed.value, element))
		}
	}
	if err := parsed.check(); err != nil {
		return err
	}
	f.value.Set(parsed.value)
	return nil
}

func parseScalar(text string, into reflect.Value) error {
	switch into.Kind() {
	case reflect.Int:
		n, err := strconv.Atoi(text)
		if err != nil {
			return fmt.Errorf("%q is not a whole number", text)
		}
		into.SetInt(int64(n))
	case reflect.Float64:
		x, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Errorf("%q is not a number such as 0.5 or 1e-3", text)
		}
		into.SetFloat(x)
	case reflect.Bool:
		switch strings.ToLower(text) {
		case "true", "yes", "on", "1":
			into.SetBool(true)
		case "false", "no", "off", "0":
			into.SetBool(false)
		default:
			return fmt.Errorf("%q is neither true nor false", text)
		}
	default:
		into.SetString(text)
	}
	return nil
}

func (f field) check() error {
	if choices := f.tag.Get("choices"); choices != "" && !slices.Contains(strings.Split(choices, ","), f.value.String()) {
		return fmt.Errorf("%q is not one of %s", f.value.String(), strings.ReplaceAll(choices, ",", ", "))
	}
	loText, hiText, bounded := strings.Cut(f.tag.Get("range"), ",")
	if !bounded {
		return nil
	}
	lo, _ := strconv.ParseFloat(loText, 64)
	hi, _ := strconv.ParseFloat(hiText, 64)
	values := []reflect.Value{f.value}
	if f.value.Kind() == reflect.Slice {
		values = nil
		for _, element := range f.value.Seq2() {
			values = append(values, element)
		}
	}
	for _, v := range values {
		if x := v.Convert(reflect.TypeFor[float64]()).Float(); !(x >= lo && x <= hi) {
			return fmt.Errorf("%v is not between %s and %s", v, loText, hiText)
		}
	}
	return nil
}

// nearest returns the candidate that shares the most pairs of letters with word.
func nearest(word string, candidates []string) string {
	likeness := func(candidate string) float64 {
		padded, shared := " "+word+" ", 0
		for i := range len(padded) - 1 {
			if strings.Contains(" "+candidate+" ", padded[i:i+2]) {
				shared++
			}
		}
		return float64(shared) / float64(len(word)+len(candidate))
	}
	return slices.MaxFunc(candidates, func(a, b string) int { return cmp.Compare(likeness(a), likeness(b)) })
}
