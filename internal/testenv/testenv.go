// Package testenv finds the files that tests share.
package testenv

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Root returns the folder that holds go.mod.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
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
