// Package whole writes files that appear whole or not at all. In all else they are
// written as by [os.WriteFile]: a new file has the mode that the umask leaves, an
// old one keeps its mode, and a symbolic link leads to the file that is written.
package whole

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// A partial file is named by this prefix and a number.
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
	return Fill(path, func(partial *os.File) error {
		buffered := bufio.NewWriter(partial)
		failure := write(buffered)
		return cmp.Or(cannotWrite(path, buffered.Flush()), failure)
	})
}

// Fill is [Stream] for a writer that also reads the partial file, to check it.
func Fill(path string, fill func(partial *os.File) error) error {
	mode := fs.FileMode(0o666)
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil: // such as a ring of links
		return cannotWrite(path, err)
	case !old.Mode().IsRegular():
		return fmt.Errorf("writing %s: it is not a plain file", path)
	default:
		mode = old.Mode().Perm()
	}
	target := followLinks(path)
	folder, _ := filepath.Split(target)
	partial, err := os.OpenFile(fmt.Sprint(folder, partialPrefix, rand.Uint64()), os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(partial.Name())
	defer partial.Close()

	if err := fill(partial); err != nil {
		return err
	}
	if old != nil {
		err = partial.Chmod(mode) // which the umask may have narrowed
	}
	if err := cmp.Or(err, partial.Sync(), partial.Close()); err != nil {
		return cannotWrite(path, err)
	}
	return cannotWrite(path, os.Rename(partial.Name(), target))
}

// followLinks returns the file that path leads to, which need not exist. It cleans
// no path, since ".." after a linked folder leads elsewhere than it seems to.
func followLinks(path string) string {
	target, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
		target = folder + target
	}
	return followLinks(target)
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
		if strings.TrimRight(entry.Name(), "0123456789") == partialPrefix {
			os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
