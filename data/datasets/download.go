package datasets

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/internal/whole"
)

// mirrorVariable names the environment variable that replaces the official
// addresses with one server, laid out like $CGT_DATA.
const mirrorVariable = "CGT_MIRROR"

// downloadPatience is how long a server may send nothing.
const downloadPatience = 30 * time.Second

func cacheFolder() (string, error) {
	root, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(root, "cgt"), nil
}

// download returns the path of name in the cache folder, fetching it from
// address if it is not there. A file enters the cache whole, and only once
// check has passed it: a proxy may answer any request with a page of its own.
func download(ctx context.Context, name, address string, check func(path string) error) (string, error) {
	cache, err := cacheFolder()
	if err != nil {
		return "", err
	}
	path := filepath.Join(cache, filepath.FromSlash(name))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	if mirror := os.Getenv(mirrorVariable); mirror != "" {
		address = strings.TrimSuffix(mirror, "/") + "/" + name
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	return path, whole.Fill(path, func(partial *os.File) error {
		if err := fetch(ctx, address, partial, downloadPatience); err != nil {
			return fmt.Errorf("%s: %w", address, err)
		}
		if err := check(partial.Name()); err != nil {
			return fmt.Errorf("%s: the server sent something else: %w", address, err)
		}
		return nil
	})
}

func fetch(ctx context.Context, address string, to io.Writer, patience time.Duration) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(patience, func() { cancel(fmt.Errorf("no answer for %v", patience)) })
	defer watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return errors.Unwrap(err) // The wrapper only repeats the address.
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	_, err = io.Copy(watchedWriter{to, watchdog, patience}, http.MaxBytesReader(nil, response.Body, input.MaxUnpackedBytes))
	return err
}

// watchedWriter puts off a watchdog for as long as bytes arrive.
type watchedWriter struct {
	to       io.Writer
	watchdog *time.Timer
	patience time.Duration
}

func (w watchedWriter) Write(p []byte) (int, error) {
	w.watchdog.Reset(w.patience)
	return w.to.Write(p)
}

func checkArchive(path string) error {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	return archive.Close()
}
