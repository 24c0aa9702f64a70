package input

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxDepth is how many folders down a Folder looks: far enough for
// NAME/split/scaffold/train.csv.gz with one more folder around it.
const maxDepth = 4

// Folder is a folder on disk or a zip archive. Its files are known by their
// slash-separated names within it.
type Folder struct {
	path    string
	files   fs.FS
	names   []string
	archive io.Closer // nil for a folder on disk
}

// OpenFolder opens a folder, or any other path as a zip archive.
func OpenFolder(path string) (*Folder, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	f := &Folder{path: path, files: os.DirFS(path)}
	if !info.IsDir() {
		archive, err := zip.OpenReader(path)
		if errors.Is(err, fs.ErrPermission) {
			return nil, err
		} else if err != nil {
			return nil, fmt.Errorf("%s: truncated, or not a zip archive (%w)", path, err)
		}
		f.files, f.archive = archive, archive
	}
	if err := fs.WalkDir(f.files, ".", f.list); err != nil {
		f.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

func (f *Folder) list(name string, entry fs.DirEntry, err error) error {
	if name != "." && errors.Is(err, fs.ErrPermission) {
		return fs.SkipDir // such as lost+found
	}
	if err != nil || name == "." {
		return err
	}
	// macOS adds a hidden twin of every file to the archives that it makes.
	hidden := strings.HasPrefix(entry.Name(), ".")
	if entry.IsDir() && (hidden || strings.Count(name, "/") >= maxDepth) {
		return fs.SkipDir
	}
	if !entry.IsDir() && !hidden {
		f.names = append(f.names, name)
	}
	return nil
}

// Close releases the archive. A nil Folder has none.
func (f *Folder) Close() error {
	if f == nil || f.archive == nil {
		return nil
	}
	return f.archive.Close()
}

// Path returns a file's path for messages. The empty name is the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.path, filepath.FromSlash(name)) }

// Stems returns what precedes suffix in each name that ends with it, whatever
// its letter case and with or without a final .gz.
func (f *Folder) Stems(suffix string) []string {
	var stems []string
	for _, name := range f.names {
		name = withoutGz(name)
		cut := len(name) - len(suffix)
		if cut >= 0 && strings.EqualFold(name[cut:], suffix) && (len(stems) == 0 || stems[len(stems)-1] != name[:cut]) {
			stems = append(stems, name[:cut])
		}
	}
	return stems
}

// Datasets returns the stems of the first marker file or, so that its lack is
// reported by name, those of the second.
func (f *Folder) Datasets(marker, second string) []string {
	if stems := f.Stems(marker); len(stems) > 0 {
		return stems
	}
	return f.Stems(second)
}

// Has reports whether Open would find name.
func (f *Folder) Has(name string) bool { return f.find(name) != "" }

// Open opens the file of that name, whatever its letter case and with or
// without a final .gz, as the package's Open does. It also returns the file's
// path for messages.
func (f *Folder) Open(name string) (text io.ReadCloser, where string, err error) {
	found := f.find(name)
	if found == "" {
		return nil, "", fmt.Errorf("%s: %w", f.Path(name), fs.ErrNotExist)
	}
	where = f.Path(found)
	// Package zip holds each file to the size that it declares.
	if info, err := fs.Stat(f.files, found); err == nil && f.archive != nil && uint64(info.Size()) > uint64(MaxUnpackedBytes) {
		return nil, "", fmt.Errorf("%s: %w", where, ErrTooLarge)
	}
	file, err := f.files.Open(found)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", where, err)
	}
	text, err = asText(file, where)
	return text, where, err
}

func (f *Folder) find(name string) string {
	for _, have := range f.names {
		if strings.EqualFold(withoutGz(have), name) {
			return have
		}
	}
	return ""
}

// Files lists, in name order, the files directly in dir that have one of the
// extensions, gzipped or not. Hidden files are left out.
func Files(dir string, extensions ...string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if !e.IsDir() && !strings.HasPrefix(e.Name(), ".") && slices.Contains(extensions, Ext(e.Name())) {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	return paths
}

// Ext returns the lower-case extension of path, ignoring a final .gz.
func Ext(path string) string { return strings.ToLower(filepath.Ext(withoutGz(path))) }

// Stem returns a file's name without its folder, extension and .gz.
func Stem(path string) string {
	name := withoutGz(filepath.Base(path))
	return strings.TrimSuffix(name, filepath.Ext(name))
}

func withoutGz(name string) string {
	if ext := filepath.Ext(name); strings.EqualFold(ext, ".gz") {
		return strings.TrimSuffix(name, ext)
	}
	return name
}
