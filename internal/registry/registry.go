// Package registry keeps things that settings choose by name, and that a program may add to.
package registry

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Of holds entries by their names, whose letter case does not count. It is safe
// for concurrent use.
type Of[T any] struct {
	noun    string
	name    func(T) string
	lock    sync.RWMutex
	entries []T
}

// New returns a registry of the built-in entries. Its messages call each a noun.
func New[T any](noun string, name func(T) string, builtIn ...T) *Of[T] {
	return &Of[T]{noun: noun, name: name, entries: builtIn}
}

// Add refuses an entry whose name is taken.
func (r *Of[T]) Add(entry T) error {
	r.lock.Lock()
	defer r.lock.Unlock()
	if slices.ContainsFunc(r.entries, func(known T) bool { return strings.EqualFold(r.name(known), r.name(entry)) }) {
		return fmt.Errorf("there is already a %s named %q", r.noun, r.name(entry))
	}
	r.entries = append(r.entries, entry)
	return nil
}

// All returns the entries in the order in which they came.
func (r *Of[T]) All() []T {
	r.lock.RLock()
	defer r.lock.RUnlock()
	return slices.Clone(r.entries)
}

// Find returns the entry of that name, or an error that lists the names.
func (r *Of[T]) Find(name string) (none T, err error) {
	var names []string
	for _, entry := range r.All() {
		if strings.EqualFold(r.name(entry), name) {
			return entry, nil
		}
		names = append(names, r.name(entry))
	}
	return none, fmt.Errorf("there is no %s %q in this program, which has %s", r.noun, name, strings.Join(names, ", "))
}
