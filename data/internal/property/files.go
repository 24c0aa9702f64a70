package property

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data/internal/input"
)

// Files lists, in name order, a folder's files that have one of the extensions,
// gzipped or not. Hidden files are left out.
func Files(dir string, extensions ...string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var paths []string
	for _, e := range entries {
		if !e.IsDir() && !strings.HasPrefix(e.Name(), ".") && slices.Contains(extensions, input.Ext(e.Name())) {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	return paths, err
}

// Stem returns a file's name without its folder, extension and .gz.
func Stem(path string) string {
	name := filepath.Base(path)
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}
