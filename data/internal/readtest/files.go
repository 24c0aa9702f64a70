package readtest

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// Files maps slash-separated names to contents.
type Files map[string]string

// Absent, as a content in With, removes the file.
const Absent = "\x00absent"

// With returns a copy of f with some files added, replaced or removed.
func (f Files) With(changes Files) Files {
	changed := maps.Clone(f)
	maps.Copy(changed, changes)
	maps.DeleteFunc(changed, func(_, content string) bool { return content == Absent })
	return changed
}

// Dir writes f into a temporary folder, and returns its path.
func (f Files) Dir(t testing.TB) string {
	dir := t.TempDir()
	for name, content := range f {
		path := filepath.Join(dir, filepath.FromSlash(name))
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return dir
}

// Zip returns f as a zip archive.
func (f Files) Zip(t testing.TB) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		require.NoError(t, err)
		_, err = w.Write([]byte(f[name]))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return packed.String()
}

// File writes one file into a temporary folder, and returns its path.
func File(t testing.TB, name, content string) string {
	return filepath.Join(Files{name: content}.Dir(t), name)
}

// Gzip returns text compressed.
func Gzip(t testing.TB, text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return packed.String()
}
