package study

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"gonum.org/v1/gonum/stat"

	"github.com/cgt-go/cgt/internal/whole"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/experiment"
	"github.com/cgt-go/cgt/train/metric"
)

// jobVersion is the format of a job's file, and a part of its key.
const jobVersion = 1

// job is one seed on one fold.
type job struct {
	*recipe
	seed, fold int
	// record is nil until the job's file has been read or written.
	record *record
	// prepare is shared by the jobs that can share their data.
	prepare func() (*train.Data, error)
}

// record is what a job's file holds.
type record struct {
	// Job is the file's name without its extension.
	Job      string            `json:"job"`
	Dataset  string            `json:"dataset"`
	Model    string            `json:"model"`
	Settings map[string]string `json:"settings"`
	experiment.Run
	ValidationLoss float64                           `json:"validation_loss"`
	Scores         map[metric.Name]experiment.Number `json:"scores"`
	Parameters     int                               `json:"parameters"`
	// CoreSeconds is the processor time of training and testing.
	CoreSeconds float64    `json:"core_seconds"`
	Likeness    []likeness `json:"likeness,omitempty"`
	// These have an entry for each epoch. α is the mean over blocks and heads.
	Steps      []float64 `json:"steps"`
	AlphaCurve []float32 `json:"alpha_curve,omitempty"`
	LossCurve  []float32 `json:"validation_loss_curve"`
}

// paper is the preset that no release changes.
var paper = sync.OnceValue(func() models.Config {
	c, _ := models.Preset("paper") // embedded, so it is there
	return c
})

// identify sets the key. It counts only the settings that differ from the
// paper's, so that it outlasts a release that adds one.
func (r *recipe) identify(c models.Config) {
	c.Data, c.Seed, c.Seeds, c.OnlyFolds = "", paper().Seed, paper().Seeds, nil
	r.settings = c.Departures()
	text, _ := json.Marshal(r.settings) // in the order of the keys
	hash := sha256.Sum256(fmt.Appendf(text, " %d %d", r.column.Fingerprint, jobVersion))
	r.key = fmt.Sprintf("%x", hash[:10])
}

func (r *recipe) jobName(seed, fold int) string {
	return fmt.Sprintf("%s-seed%d-fold%d", r.key, seed, fold)
}

func (j *job) name() string { return j.jobName(j.seed, j.fold) }

func (j *job) String() string {
	return fmt.Sprintf("%s, %s, seed %d fold %d", j.column.name, j.label, j.seed, j.fold)
}

func (j *job) file(dir string) string { return filepath.Join(dir, j.name()+".json") }

func (j *job) checkpoint(dir string) string { return filepath.Join(dir, j.name()+".checkpoint") }

// finished reads the job's file if it has yet to. A damaged one counts as missing.
func (j *job) finished(dir string) bool {
	if j.record == nil {
		var r record
		if text, err := os.ReadFile(j.file(dir)); err == nil && json.Unmarshal(text, &r) == nil && r.Job == j.name() {
			j.record = &r
		}
	}
	return j.record != nil
}

func (j *job) newRecord(t experiment.Trained) *record {
	r := &record{
		Job: j.name(), Dataset: j.column.info.Name, Model: j.config.Model, Settings: j.settings, Run: t.Run,
		ValidationLoss: t.History[t.BestEpoch-1].ValidationLoss, Scores: t.Scores, Parameters: t.Member.Parameters.Count(),
	}
	for _, e := range t.History {
		r.Steps, r.LossCurve = append(r.Steps, float64(e.Step)), append(r.LossCurve, float32(e.ValidationLoss))
		if alphas := e.Alphas(); len(alphas) > 0 {
			r.AlphaCurve = append(r.AlphaCurve, float32(stat.Mean(alphas, nil)))
		}
	}
	return r
}

// finish writes the job's file, after which its checkpoint is of no use.
func (j *job) finish(dir string, r *record) error {
	text, err := json.Marshal(r)
	if err == nil {
		err = whole.Write(j.file(dir), append(text, '\n'))
	}
	if err != nil {
		return err
	}
	j.record = r
	os.Remove(j.checkpoint(dir))
	return nil
}
