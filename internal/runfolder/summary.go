package runfolder

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/internal/whole"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/metric"
)

// Summary is the result of a run, as summary.json holds it.
type Summary struct {
	// Dir is the run folder.
	Dir           string `json:"-"`
	FormatVersion int    `json:"format_version"`
	Dataset       string `json:"dataset"`
	Graphs        int    `json:"graphs"`
	Task          string `json:"task"`
	Model         string `json:"model"`
	// Parameters counts the learned numbers of the first fold's model.
	Parameters int `json:"parameters"`
	// Metric is the headline metric, and the embedded Score is its score.
	Metric metric.Name `json:"metric"`
	Score
	// Scores has every metric that applies to the task.
	Scores   map[metric.Name]Score `json:"scores"`
	Runs     []fit.Run             `json:"runs"`
	Warnings []string              `json:"warnings"`
}

// Score sums up one metric on the test parts, over the runs where it is defined.
type Score struct {
	Mean fit.Number `json:"mean"`
	// Std is the standard deviation over all runs, and SeedStd that over the
	// seeds' means, which the paper reports. Of a single value it is 0.
	Std     fit.Number `json:"std"`
	SeedStd fit.Number `json:"seed_std"`
	// Baseline is the score of always guessing the training part's majority or mean.
	Baseline fit.Number `json:"baseline"`
	// Undefined counts the runs that have no such score.
	Undefined int `json:"undefined"`
}

// ReadSummary reads the summary of a finished run folder.
func ReadSummary(dir string) (*Summary, error) {
	file := filepath.Join(dir, summaryFile)
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("%s holds no finished run: %w", dir, err)
	}
	s := &Summary{Dir: dir}
	err = json.Unmarshal(text, s)
	switch {
	case s.FormatVersion > models.FormatVersion:
		return nil, fmt.Errorf("%s has format version %d, newer than the %d that this program reads: upgrade cgt", file, s.FormatVersion, models.FormatVersion)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", file, err)
	case s.FormatVersion < 1:
		return nil, fmt.Errorf("%s is not the summary of a cgt run", file)
	}
	return s, nil
}

// Finish writes the model, the tables and the summary, the most precious first.
func (f *Folder) Finish(d *train.Data, results []*fit.Result) (*Summary, error) {
	var members []models.Member
	for _, r := range results {
		members = append(members, r.Member)
	}
	model, err := models.New(d.Blueprint, members...)
	if err != nil {
		return nil, err
	}
	if err := model.Save(f.Path(models.FileName)); err != nil {
		return nil, err
	}
	if err := errors.Join(f.writeMetrics(results), f.writePredictions(d, results), f.writeSkipped(d)); err != nil {
		return nil, err
	}
	s := f.summarise(d, results)
	text, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		return nil, err
	}
	return s, whole.Write(f.Path(summaryFile), append(text, '\n'))
}

func (f *Folder) summarise(d *train.Data, results []*fit.Result) *Summary {
	s := &Summary{
		Dir: f.Dir, FormatVersion: models.FormatVersion, Dataset: d.Name, Graphs: len(d.Examples), Task: d.Blueprint.Task.String(),
		Model: d.Blueprint.Config.Model, Parameters: results[0].Member.Parameters.Count(),
		Metric: d.Metric(), Scores: map[metric.Name]Score{}, Warnings: append([]string{}, d.Warnings...),
	}
	for name := range results[0].Scores {
		s.Scores[name] = scoreOf(name, results)
	}
	s.Score = s.Scores[s.Metric]
	unseen := map[int]bool{}
	for _, r := range results {
		s.Runs = append(s.Runs, r.Run)
		for i, p := range r.Predictions {
			if p.Unseen > 0 {
				unseen[r.Examples[i]] = true
			}
		}
	}
	if len(unseen) > 0 {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%d of the test graphs had a category, degree or missing number that training never met", len(unseen)))
	}
	return s
}

func scoreOf(name metric.Name, results []*fit.Result) Score {
	var scores, baselines, seedMeans []float64
	bySeed := map[int][]float64{}
	for _, r := range results {
		if score := r.Scores[name]; score.Defined() {
			scores = append(scores, float64(score))
			baselines = append(baselines, float64(r.Baselines[name]))
			bySeed[r.Seed] = append(bySeed[r.Seed], float64(score))
		}
	}
	for _, seed := range slices.Sorted(maps.Keys(bySeed)) {
		seedMeans = append(seedMeans, fit.Mean(bySeed[seed]))
	}
	return Score{
		Mean: fit.Number(fit.Mean(scores)), Std: spread(scores), SeedStd: spread(seedMeans),
		Baseline: fit.Number(fit.Mean(baselines)), Undefined: len(results) - len(scores),
	}
}

func spread(values []float64) fit.Number {
	if len(values) == 1 {
		return 0
	}
	return fit.Number(fit.Deviation(values))
}
