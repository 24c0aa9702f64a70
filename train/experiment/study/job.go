package study

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/internal/whole"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/metric"
)

// jobVersion is the format of a job's file, and a part of its key.
const jobVersion = 1

// recipe is all that decides a job besides its seed and fold.
type recipe struct {
	column   *column
	label    string
	config   models.Config
	settings map[string]string
	key      string
}

// identify sets the key, which stays from release to release as long as the numbers do.
func (r *recipe) identify(c models.Config) {
	c.Data, c.Seed, c.Seeds, c.OnlyFolds = "", 0, 1, nil // as in the preset paper
	r.settings = c.Departures()
	text, _ := json.Marshal(r.settings) // in the order of the keys
	hash := sha256.Sum256(fmt.Appendf(text, " %d %d", r.column.Fingerprint, jobVersion))
	r.key = fmt.Sprintf("%x", hash[:10])
}

func (r *recipe) jobName(seed, fold int) string {
	return fmt.Sprintf("%s-seed%d-fold%d", r.key, seed, fold)
}

// job is one seed of a recipe on one fold.
type job struct {
	*recipe
	*fit.Job
	// record is nil until the job's file has been read or written.
	record *record
	// prepare is shared by the jobs that can share their data.
	prepare func() (*train.Data, error)
}

func (j *job) name() string { return j.jobName(j.Seed, j.Fold) }

// record is what a job's file holds.
type record struct {
	// Job is the file's name without its extension.
	Job      string            `json:"job"`
	Dataset  string            `json:"dataset"`
	Model    string            `json:"model"`
	Settings map[string]string `json:"settings"`
	fit.Run
	ValidationLoss float64                    `json:"validation_loss"`
	Scores         map[metric.Name]fit.Number `json:"scores"`
	Parameters     int                        `json:"parameters"`
	// CoreSeconds is the processor time of training and testing.
	CoreSeconds float64    `json:"core_seconds"`
	Likeness    []likeness `json:"likeness,omitempty"`
	// Unmeasured is set where the model has clusters, but no study asked for their likeness.
	Unmeasured bool `json:"likeness_unmeasured,omitempty"`
	// These have an entry for each epoch. α is the mean over blocks and heads.
	Steps      []float64 `json:"steps"`
	AlphaCurve []float32 `json:"alpha_curve,omitempty"`
	LossCurve  []float32 `json:"validation_loss_curve"`
}

// readRecord returns nil for a file that is missing or damaged.
func readRecord(dir, name string) *record {
	var r record
	if text, err := os.ReadFile(filepath.Join(dir, name+".json")); err != nil || json.Unmarshal(text, &r) != nil || r.Job != name {
		return nil
	}
	return &r
}

// finished reads the job's file if it has yet to.
func (j *job) finished(dir string) bool {
	if j.record == nil {
		j.record = readRecord(dir, j.name())
	}
	return j.record != nil
}

func (j *job) newRecord(t *fit.Result) *record {
	r := &record{
		Job: j.name(), Dataset: j.column.info.Name, Model: j.config.Model, Settings: j.settings, Run: t.Run, Scores: t.Scores,
		ValidationLoss: t.History[t.BestEpoch-1].ValidationLoss, Parameters: t.Member.Parameters.Count(), CoreSeconds: t.CoreSeconds,
	}
	for _, e := range t.History {
		r.Steps = append(r.Steps, float64(e.Step))
		r.LossCurve = append(r.LossCurve, float32(e.ValidationLoss))
		if alphas := e.Alphas(); len(alphas) > 0 {
			r.AlphaCurve = append(r.AlphaCurve, float32(fit.Mean(alphas)))
		}
	}
	return r
}

// finish writes the job's file, after which its checkpoint is of no use.
func (j *job) finish(dir string, r *record) error {
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	if err := whole.Write(filepath.Join(dir, r.Job+".json"), append(text, '\n')); err != nil {
		return err
	}
	j.record = r
	os.Remove(j.Checkpoint)
	return nil
}
