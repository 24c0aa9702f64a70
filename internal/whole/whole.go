// Package whole writes files that appear whole or not at all.
package whole

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

const partialPrefix = ".partial-"

// Write puts content in a file.
func Write(path string, content []byte) error {
	return Stream(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Stream puts what write writes in a file. If write fails, the file stays as it was.
func Stream(path string, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("writing %s: it is not a plain file", path)
	}
	partial, err := os.CreateTemp(filepath.Dir(path), partialPrefix)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(partial.Name())
	defer partial.Close()

	buffered := bufio.NewWriter(partial)
	failure := write(buffered)
	if err := buffered.Flush(); err != nil || failure != nil {
		return cmp.Or(cannotWrite(path, err), failure)
	}
	if err := cmp.Or(partial.Chmod(0o644), partial.Sync(), partial.Close()); err != nil {
		return cannotWrite(path, err)
	}
	return cannotWrite(path, atomic.ReplaceFile(partial.Name(), path))
}

// cannotWrite names the file that was meant, and not the partial one.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("writing %s: %w", path, err)
}

// Sweep removes the partial files that a killed process has left in a folder.
func Sweep(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), partialPrefix) {
			os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
