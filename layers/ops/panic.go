package ops

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
)

// panicError turns what a deferred function has just recovered into an error.
// A bad index or a nil pointer says nothing by itself, so it gets the line
// that called into packages ops and layers.
func panicError(recovered any) error {
	if _, unintended := recovered.(runtime.Error); !unintended {
		return fmt.Errorf("%v", recovered)
	}
	ops := reflect.TypeFor[Graph]().PkgPath()
	machinery := []string{"runtime.", "internal/", "gorgonia.org/", ops + ".", path.Dir(ops) + "."}
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if !slices.ContainsFunc(machinery, func(prefix string) bool { return strings.HasPrefix(frame.Function, prefix) }) {
			return fmt.Errorf("%v at %s:%d", recovered, frame.File, frame.Line)
		}
	}
	return fmt.Errorf("%v", recovered)
}
