package study

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Study is a grid of datasets, models and settings.
type Study struct {
	// Name is the built-in name, or the file's without its extension.
	Name string
	// Text is the YAML that the study was read from.
	Text []byte

	source         string // what Open was given
	title, caption string
	common         entry
	datasets       []entry
	rows           []row
	compare        []string // the rows that are set against all others
	figures        []string
}

//go:embed builtin/*.yaml
var builtin embed.FS

// Builtin returns the names of the studies that come with cgt.
func Builtin() []string {
	files, _ := builtin.ReadDir("builtin") // embedded, so it is there
	var names []string
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".yaml"))
	}
	return names
}

const maxFileBytes = 1 << 20

// Open reads a YAML file or a built-in study. An unknown key or a bad value is
// an error that names it.
func Open(pathOrName string) (*Study, error) {
	s := &Study{source: pathOrName, Name: strings.TrimSuffix(filepath.Base(pathOrName), filepath.Ext(pathOrName))}
	info, err := os.Stat(pathOrName)
	name := strings.ToLower(pathOrName)
	switch {
	case slices.Contains(Builtin(), name) && (err != nil || info.IsDir()):
		s.Name = name
		s.Text, err = builtin.ReadFile("builtin/" + name + ".yaml")
	case errors.Is(err, fs.ErrNotExist):
		err = fmt.Errorf("no such file, and the built-in studies are %s", strings.Join(Builtin(), ", "))
	default:
		s.Text, err = readAtMost(pathOrName, maxFileBytes)
	}
	if err == nil {
		err = s.parse()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pathOrName, err)
	}
	return s, nil
}

func readAtMost(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(text) > limit {
		return nil, fmt.Errorf("the study is longer than the limit of %d bytes", limit)
	}
	return text, errors.Unwrap(err)
}

// locate returns the path of data that lies beside the study's file, and
// leaves any other path or name alone.
func (s *Study) locate(pathOrName string) string {
	beside := filepath.Join(filepath.Dir(s.source), pathOrName)
	if _, err := os.Stat(beside); err == nil && !filepath.IsAbs(pathOrName) {
		return beside
	}
	return pathOrName
}
