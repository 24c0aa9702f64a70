package property

import (
	"cmp"
	"errors"
	"fmt"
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

// ReadFiles calls read on path or, if that is a folder, on its files that have
// the extension. In a folder, a graph with no id is named after its file, and a
// file that cannot be read counts as one unreadable graph.
func (d *Dataset) ReadFiles(path, extension string, read func(path string) error) error {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return read(path)
	}
	paths, err := Files(path, extension)
	if err != nil {
		return err
	}
	for _, path := range paths {
		before := len(d.graphs)
		err := read(path)
		if errors.Is(err, errTooWide) {
			return err
		}
		if err == nil && len(d.graphs) == before {
			err = fmt.Errorf("%s: there are no graphs", path)
		}
		if err != nil {
			d.graphs = d.graphs[:before]
			d.AddGraph("").Fail(err)
		}
		added := d.graphs[before:]
		for i, g := range added {
			name := Stem(path)
			if len(added) > 1 {
				name = fmt.Sprintf("%s:%d", name, i)
			}
			g.ID = cmp.Or(g.ID, name)
		}
	}
	return nil
}
