package models

import (
	"fmt"
	"reflect"
	"strings"
)

// Described is one setting, for people to read. Commas separate the items of a list.
type Described struct{ Key, Value, Meaning string }

// Describe returns every setting, in the order of a config.yaml.
func (c Config) Describe() (all []Described) {
	for _, f := range fieldsOf(&c) {
		values := []string{spell(f.value)}
		if f.value.Kind() == reflect.Slice {
			values = nil
			for _, item := range f.value.Seq2() {
				values = append(values, fmt.Sprint(item))
			}
		}
		all = append(all, Described{f.key, strings.Join(values, ", "), f.tag.Get("help")})
	}
	d, _ := lookUp(c.Model) // an unknown model has no options
	for _, option := range d.Options {
		all = append(all, Described{option.key(), spell(option.value(c)), option.help()})
	}
	return all
}
