package experiment

import (
	"bytes"
	"cmp"
	"encoding/json"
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
	configFile       = "config.yaml"
	summaryFile      = "summary.json"
	metricsFile      = "metrics.csv"
	predictionsFile  = "predictions.csv"
	skippedFile      = "skipped.csv"
	kernelWeightFile = "kernel-weight.png"
	curvesFile       = "curves.png"
	reportFile       = "report.html"

	// checkpointFolder exists while the run is unfinished.
	checkpointFolder = "checkpoints"
	requestFile      = checkpointFolder + "/request.json"
	lockFile         = checkpointFolder + "/lock"

	// runsFolder holds the runs that were given no folder.
	runsFolder = "runs"
)

var runFiles = []string{
	configFile, summaryFile, metricsFile, predictionsFile, skippedFile, kernelWeightFile, curvesFile, reportFile, models.FileName,
}

// folder is a run folder that this process has to itself.
type folder struct {
	dir     string
	created bool
	lock    *flock.Flock
	jobs    []job
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

func (f *folder) has(name string) bool {
	_, err := os.Lstat(f.path(name))
	return err == nil
}

func (f *folder) finished() bool { return f.has(summaryFile) && !f.has(requestFile) }

// chooseFolder returns the given folder or else, under runs, a new one or the latest.
func chooseFolder(dir string, resume bool) (*folder, error) {
	if dir != "" {
		f := &folder{dir: dir}
		f.created = !f.has(".")
		return f, nil
	}
	entries, _ := os.ReadDir(runsFolder)
	latest, latestName := 0, ""
	for _, entry := range entries {
		if number, err := strconv.Atoi(entry.Name()); err == nil && number > latest {
			latest, latestName = number, entry.Name()
		}
	}
	if resume && latest > 0 {
		return &folder{dir: filepath.Join(runsFolder, latestName)}, nil
	}
	if err := os.MkdirAll(runsFolder, 0o777); err != nil {
		return nil, err
	}
	for number := latest + 1; ; number++ { // another process may be choosing too
		f := &folder{dir: filepath.Join(runsFolder, fmt.Sprintf("%03d", number)), created: true}
		if err := os.Mkdir(f.dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return f, err
		}
	}
}

// claim locks the folder. Unless the run in it is resumed, it must hold none.
func (f *folder) claim(resume bool) error {
	checkpoints, _ := fs.Glob(os.DirFS(f.dir), checkpointFolder+"/seed[0-9]*-fold[0-9]*"+checkpointExtension)
	runFiles := slices.Concat(runFiles, checkpoints)
	if i := slices.IndexFunc(runFiles, f.has); f.finished() {
		return fmt.Errorf("%s already holds a run: choose another folder", f.dir)
	} else if i >= 0 && !f.has(requestFile) {
		return fmt.Errorf("%s already holds a file %s, which a run would overwrite: choose another folder", f.dir, runFiles[i])
	}
	if err := os.MkdirAll(f.path(checkpointFolder), 0o777); err != nil {
		return err
	}
	f.lock = flock.New(f.path(lockFile))
	if locked, err := f.lock.TryLock(); err != nil || !locked {
		return cmp.Or(err, fmt.Errorf("another process is training in %s", f.dir))
	}
	if !resume && f.has(requestFile) {
		f.lock.Close()
		return fmt.Errorf("%s holds an unfinished run: add --resume to finish it, or choose another folder", f.dir)
	}
	whole.Sweep(f.dir)
	return nil
}

// remember stores the request at once, since reading the data may take a while.
// Resuming without a request of its own returns the stored one.
func (f *folder) remember(r Request) (Request, error) {
	if f.has(configFile) {
		return r, nil
	}
	if text, err := os.ReadFile(f.path(requestFile)); err == nil {
		var earlier Request
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.DisallowUnknownFields()
		if decoder.Decode(&earlier) != nil {
			return r, fmt.Errorf("%s already holds a file %s, which a run would overwrite: choose another folder", f.dir, requestFile)
		}
		if r.empty() {
			return earlier, nil
		}
	}
	stored := r
	stored.Data, stored.Config = anchored(r.Data), anchored(r.Config)
	text, _ := json.Marshal(stored) // it is only text
	return r, whole.Write(f.path(requestFile), text)
}

// sameSettings compares everything but where the data lies.
func (f *folder) sameSettings(stored, asked models.Config) error {
	asked.Data = stored.Data
	if keys := stored.Differences(asked); len(keys) > 0 {
		return fmt.Errorf("the run in %s was not started with %q: resume it with the same settings or with none", f.dir, keys[0]+": "+asked.Get(keys[0]))
	}
	return nil
}

// The last line of the settings is a comment, so that they still serve for other data.
const fingerprintPrefix = "# fingerprint of the data: "

func fingerprintLine(d *train.Data) string {
	return fmt.Sprintf("%s%016x\n", fingerprintPrefix, d.Fingerprint())
}

// sameData holds d to the fingerprint in the settings, if they have one.
func (f *folder) sameData(d *train.Data) error {
	content, err := os.ReadFile(f.path(configFile))
	if text := string(content); strings.Contains(text, fingerprintPrefix) && !strings.Contains(text, strings.TrimSpace(fingerprintLine(d))) {
		return fmt.Errorf("the run in %s was started on other data, or %s has changed since: train in another folder", f.dir, d.Name)
	}
	return err
}

// release unlocks the folder. Unless keep is set, it removes what only an
// unfinished run needs, and leaves alone whatever else the user has there.
func (f *folder) release(keep bool) {
	if keep {
		f.lock.Close()
		return
	}
	os.Remove(f.path(requestFile))
	f.lock.Close()
	whole.Sweep(f.path(checkpointFolder))
	for _, j := range f.jobs {
		os.Remove(f.path(checkpointFolder + "/" + j.checkpointName()))
	}
	if lock, err := os.Stat(f.path(lockFile)); err == nil && lock.Size() == 0 {
		os.Remove(f.path(lockFile))
	}
	os.Remove(f.path(checkpointFolder))
	if f.created {
		os.Remove(f.dir) // succeeds only if the run never began
	}
}
