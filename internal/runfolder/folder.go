// Package runfolder reads and writes the folder of a run, as docs/run-folder.md describes it.
package runfolder

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gofrs/flock"

	"github.com/cgt-go/cgt/internal/whole"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

// The files of a run folder.
const (
	Config       = "config.yaml"
	KernelWeight = "kernel-weight.png"
	Curves       = "curves.png"
	Report       = "report.html"
	// Request exists while the run is unfinished.
	Request = checkpoints + "/request.json"

	summaryFile     = "summary.json"
	metricsFile     = "metrics.csv"
	predictionsFile = "predictions.csv"
	skippedFile     = "skipped.csv"
	checkpoints     = "checkpoints"
	lockFile        = checkpoints + "/lock"
)

// runs holds the runs that were given no folder.
const runs = "runs"

// Folder is the folder of one run.
type Folder struct {
	Dir string

	created     bool
	lock        *flock.Flock
	checkpoints []string
}

// Choose returns the given folder or else, under runs, a new one or the latest.
func Choose(dir string, resume bool) (*Folder, error) {
	if dir != "" {
		_, err := os.Lstat(dir)
		return &Folder{Dir: dir, created: err != nil}, nil
	}
	entries, _ := os.ReadDir(runs)
	latest := 0
	for _, entry := range entries {
		if number, err := strconv.Atoi(entry.Name()); err == nil && number > latest {
			latest, dir = number, filepath.Join(runs, entry.Name())
		}
	}
	if resume && latest > 0 {
		return &Folder{Dir: dir}, nil
	}
	if err := os.MkdirAll(runs, 0o777); err != nil {
		return nil, err
	}
	for number := latest + 1; ; number++ { // another process may be choosing too
		dir = filepath.Join(runs, fmt.Sprintf("%03d", number))
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return &Folder{Dir: dir, created: true}, err
		}
	}
}

// Path returns that of a file in the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

// Has reports whether the folder holds a file.
func (f *Folder) Has(name string) bool {
	_, err := os.Lstat(f.Path(name))
	return err == nil
}

// Finished reports whether the folder holds a run that needs nothing more.
func (f *Folder) Finished() bool { return f.Has(summaryFile) && !f.Has(Request) }

// Checkpoint returns the path of a job's checkpoint, which Release will remove.
func (f *Folder) Checkpoint(seed, fold int) string {
	path := f.Path(fmt.Sprintf("%s/seed%d-fold%d.checkpoint", checkpoints, seed, fold))
	f.checkpoints = append(f.checkpoints, path)
	return path
}

// Occupied is the error of a folder that holds someone else's file.
func (f *Folder) Occupied(name string) error {
	return fmt.Errorf("%s already holds a file %s, which a run would overwrite: choose another folder", f.Dir, name)
}

// Claim locks the folder. Unless the run in it is resumed, it must hold none.
func (f *Folder) Claim(resume bool) error {
	if f.Finished() {
		return fmt.Errorf("%s already holds a run: choose another folder", f.Dir)
	}
	names, _ := fs.Glob(os.DirFS(f.Dir), checkpoints+"/seed[0-9]*-fold[0-9]*.checkpoint")
	names = append(names, Config, summaryFile, metricsFile, predictionsFile, skippedFile, KernelWeight, Curves, Report, models.FileName)
	if i := slices.IndexFunc(names, f.Has); i >= 0 && !f.Has(Request) {
		return f.Occupied(names[i])
	}
	if err := os.MkdirAll(f.Path(checkpoints), 0o777); err != nil {
		return err
	}
	f.lock = flock.New(f.Path(lockFile))
	if locked, err := f.lock.TryLock(); err != nil || !locked {
		return cmp.Or(err, fmt.Errorf("another process is training in %s", f.Dir))
	}
	if !resume && f.Has(Request) {
		f.lock.Close()
		return fmt.Errorf("%s holds an unfinished run: add --resume to finish it, or choose another folder", f.Dir)
	}
	whole.Sweep(f.Dir)
	return nil
}

// Release unlocks the folder. Unless keep is set, it removes what only an
// unfinished run needs, and leaves alone whatever else the user has there.
func (f *Folder) Release(keep bool) {
	if keep {
		f.lock.Close()
		return
	}
	os.Remove(f.Path(Request))
	f.lock.Close()
	f.tidy()
	if f.created {
		os.Remove(f.Dir) // succeeds only if the run never began
	}
}

func (f *Folder) tidy() {
	whole.Sweep(f.Path(checkpoints))
	for _, path := range f.checkpoints {
		os.Remove(path)
	}
	if lock, err := os.Stat(f.Path(lockFile)); err == nil && lock.Size() == 0 {
		os.Remove(f.Path(lockFile))
	}
	os.Remove(f.Path(checkpoints))
}

// Reopen returns the summary of a finished run, and ends a Release that was cut short.
func (f *Folder) Reopen() (*Summary, error) {
	s, err := ReadSummary(f.Dir)
	if err != nil {
		return nil, err
	}
	if f.Has(lockFile) { // which goes after the checkpoints
		for _, run := range s.Runs {
			f.Checkpoint(run.Seed, run.Fold)
		}
	}
	f.tidy()
	return s, nil
}

// The last line of the settings is a comment, so that they still serve for other data.
const fingerprintPrefix = "# fingerprint of the data: "

func fingerprint(d *train.Data) string {
	return fmt.Sprintf("%s%016x", fingerprintPrefix, d.Fingerprint())
}

// Begin writes the settings, after which the folder counts as a run.
func (f *Folder) Begin(d *train.Data) error {
	return whole.Write(f.Path(Config), fmt.Appendln(d.Blueprint.Config.YAML(), fingerprint(d)))
}

// Check holds d to the stored settings and fingerprint. Only the data's path may differ.
func (f *Folder) Check(d *train.Data, stored models.Config) error {
	graphs := len(d.Folds[0].Train)
	asked := d.Blueprint.Config.Migrated(graphs)
	asked.Data = stored.Data
	if keys := stored.Migrated(graphs).Differences(asked); len(keys) > 0 {
		return fmt.Errorf("the run in %s was not started with %q: resume it with the same settings or with none", f.Dir, keys[0]+": "+asked.Get(keys[0]))
	}
	content, err := os.ReadFile(f.Path(Config))
	if text := string(content); strings.Contains(text, fingerprintPrefix) && !strings.Contains(text, fingerprint(d)) {
		return fmt.Errorf("the run in %s was started on other data, or %s has changed since: train in another folder", f.Dir, d.Name)
	}
	return err
}
