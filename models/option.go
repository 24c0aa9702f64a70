package models

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/cgt-go/cgt/internal/keyvalue"
)

// Option is a setting of one model's own. List it in the model's Definition.
// It can then be given with --set or in a config file, and is saved with the model.
type Option[T int | float64 | bool | string] struct {
	// Key is the setting's name. Letter case does not count, and - stands for _.
	Key     string
	Default T
	Help    string
	// Check, if set, refuses values that the model cannot work with.
	Check func(T) error
}

// Setting is an [Option] of any type.
type Setting interface {
	// String describes the option for people.
	fmt.Stringer
	key() string
	help() string
	check(text string) error
	value(Config) reflect.Value
}

// Of returns the option's value in a valid Config.
func (o Option[T]) Of(c Config) T {
	if text, given := c.options[o.key()]; given {
		value, _ := o.parse(text)
		return value
	}
	return o.Default
}

func (o Option[T]) String() string { return fmt.Sprintf("%s=%v: %s", o.key(), o.Default, o.Help) }

// key spells Key as Config.Set spells what it is given.
func (o Option[T]) key() string {
	return keyvalue.Key(o.Key)
}

func (o Option[T]) help() string                 { return o.Help }
func (o Option[T]) value(c Config) reflect.Value { return reflect.ValueOf(o.Of(c)) }

func (o Option[T]) parse(text string) (value T, err error) {
	err = parseScalar(text, reflect.ValueOf(&value).Elem())
	return value, err
}

func (o Option[T]) check(text string) error {
	value, err := o.parse(text)
	if err != nil || o.Check == nil {
		return err
	}
	return o.Check(value)
}

func findOption(options []Setting, key string) Setting {
	if i := slices.IndexFunc(options, func(o Setting) bool { return o.key() == key }); i >= 0 {
		return options[i]
	}
	return nil
}
