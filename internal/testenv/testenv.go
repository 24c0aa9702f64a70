// Package testenv finds the files that tests share.
package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// start is the tested package's folder, read before any test can leave it. The
// path of this source file would not do: -trimpath takes it out of the binary.
var start, _ = os.Getwd()

// Root returns the folder that holds go.mod.
func Root() string {
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	panic("testenv: no go.mod in or above " + start)
}

// Data returns a path below $CGT_DATA, and skips the test where that is unset.
// Tests run in their package's folder, so a relative $CGT_DATA is taken from Root.
func Data(t testing.TB, elem ...string) string {
	t.Helper()
	dir := os.Getenv("CGT_DATA")
	if dir == "" {
		t.Skip("CGT_DATA is not set")
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(Root(), dir)
	}
	return filepath.Join(append([]string{dir}, elem...)...)
}
