package ops

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
)

// located turns what a deferred function has just recovered into an error, with
// the line that called into packages ops and layers.
func located(recovered any) error {
	ops := reflect.TypeFor[Graph]().PkgPath()
	machinery := []string{"runtime.", "internal/", "gorgonia.org/", ops + ".", path.Dir(ops) + "."}
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers)])
	text := fmt.Sprint(recovered)
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if strings.HasPrefix(frame.Function, "gorgonia.org/gorgonia.") && strings.Contains(text, "nil pointer") {
			text = "Gorgonia got a nil node, which follows a dropped error or a missing input (pass each of its results through Stock)"
		}
		if !slices.ContainsFunc(machinery, func(prefix string) bool { return strings.HasPrefix(frame.Function, prefix) }) {
			return fmt.Errorf("%s at %s:%d", text, frame.File, frame.Line)
		}
	}
	return fmt.Errorf("%v", recovered)
}

// failure is the error of a panic in the op. A bad index or a nil pointer says
// nothing by itself, so it gets its line.
func (o *op) failure(recovered any) error {
	if _, unintended := recovered.(runtime.Error); unintended {
		recovered = located(recovered)
	}
	return o.graph.inLayer(fmt.Errorf("%s: %v", o.Name, recovered))
}
