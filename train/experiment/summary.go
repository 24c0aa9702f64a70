package experiment

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/stat"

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
	Runs     []Run                 `json:"runs"`
	Warnings []string              `json:"warnings"`
}

// Score sums up one metric on the test parts, over the runs where it is defined.
type Score struct {
	Mean Number `json:"mean"`
	// Std is the standard deviation over all runs, and SeedStd that over the
	// seeds' means, which the paper reports. Of a single value it is 0.
	Std     Number `json:"std"`
	SeedStd Number `json:"seed_std"`
	// Baseline is the score of always guessing the training part's majority or mean.
	Baseline Number `json:"baseline"`
	// Undefined counts the runs that have no such score.
	Undefined int `json:"undefined"`
}

// Run is the result of one seed on one fold.
type Run struct {
	Seed int `json:"seed"`
	Fold int `json:"fold"`
	// Test and Validation are the headline scores at the best epoch.
	Test       Number `json:"test"`
	Validation Number `json:"validation"`
	Epochs     int    `json:"epochs"`
	BestEpoch  int    `json:"best_epoch"`
	// TrainEpochSeconds is the median time of a training pass.
	TrainEpochSeconds float64 `json:"train_epoch_seconds"`
	// Alpha has the α of each block and head at the best epoch.
	Alpha []float64 `json:"alpha"`
	// Start has what the layers track, before the first step.
	Start map[string]float64 `json:"start,omitempty"`
	// Knockout is nil for a model without Node-to-Cluster Attention.
	Knockout *Knockout `json:"knockout,omitempty"`
}

// Number is a score, which is NaN where it is undefined, and then null in JSON.
type Number float64

// Defined reports whether n is a finite number.
func (n Number) Defined() bool { return !math.IsNaN(float64(n)) && !math.IsInf(float64(n), 0) }

// MarshalJSON writes the number or null.
func (n Number) MarshalJSON() ([]byte, error) {
	if !n.Defined() {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

// UnmarshalJSON reads a number or null.
func (n *Number) UnmarshalJSON(text []byte) error {
	*n = Number(math.NaN())
	return json.Unmarshal(text, (*float64)(n))
}

// String has four decimals, or says "undefined".
func (n Number) String() string {
	switch size := math.Abs(float64(n)); {
	case !n.Defined():
		return "undefined"
	case size != 0 && size < 1e-3 || size >= 1e6:
		return fmt.Sprintf("%.3e", float64(n))
	}
	return fmt.Sprintf("%.4f", float64(n))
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

func (s *Summary) write(file string) error {
	text, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		return err
	}
	return whole.Write(file, append(text, '\n'))
}

func summarise(d *train.Data, results []result) *Summary {
	s := &Summary{
		FormatVersion: models.FormatVersion, Dataset: d.Name, Graphs: len(d.Examples), Task: d.Blueprint.Task.String(),
		Model: d.Blueprint.Config.Model, Parameters: results[0].member.Parameters.Count(),
		Metric: d.Metric(), Scores: map[metric.Name]Score{}, Warnings: append([]string{}, d.Warnings...),
	}
	tests, guesses := make([]train.Tally, len(results)), make([]train.Tally, len(results))
	unseen := map[int]bool{}
	for i, r := range results {
		tests[i], guesses[i] = r.tallies(d)
		s.Runs = append(s.Runs, r.run(s.Metric.Score(tests[i])))
		for k, p := range r.predictions {
			if p.Unseen > 0 {
				unseen[r.test[k]] = true
			}
		}
	}
	for _, name := range train.Metrics(d.Blueprint.Task) {
		s.Scores[name] = scoreOf(name, results, tests, guesses)
	}
	s.Score = s.Scores[s.Metric]
	if len(unseen) > 0 {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%d of the test graphs had a category, degree or missing number that training never met", len(unseen)))
	}
	return s
}

// tallies sets the model's predictions, and the constant guess, against the test labels.
func (r result) tallies(d *train.Data) (test, guess train.Tally) {
	test, guess = train.NewTally(d.Blueprint.Task), train.NewTally(d.Blueprint.Task)
	constant := d.Guess(d.Folds[r.fold-1].Train)
	for i, example := range r.test {
		test.Add(d.Examples[example].Truth, r.predictions[i].Outcomes)
		guess.Add(d.Examples[example].Truth, constant)
	}
	return test, guess
}

func (r result) run(test float64) Run {
	seconds := make([]float64, len(r.history))
	for i, e := range r.history {
		seconds[i] = e.Seconds
	}
	slices.Sort(seconds)
	start := map[string]float64{}
	for _, tracked := range r.start {
		if Number(tracked.Value).Defined() {
			start[tracked.Name] = tracked.Value
		}
	}
	return Run{
		Seed: r.seed, Fold: r.fold, Test: Number(test), Validation: Number(r.best.ValidationScore),
		Epochs: len(r.history), BestEpoch: r.best.Number, Alpha: r.best.Alphas(), Start: start, Knockout: r.knockout,
		TrainEpochSeconds: (seconds[(len(seconds)-1)/2] + seconds[len(seconds)/2]) / 2,
	}
}

func isAlpha(name string) bool { return path.Base(name) == "alpha" }

func scoreOf(name metric.Name, results []result, tests, guesses []train.Tally) Score {
	var scores, baselines, seedMeans []float64
	bySeed := map[int][]float64{}
	for i, r := range results {
		if score := name.Score(tests[i]); Number(score).Defined() {
			scores, baselines = append(scores, score), append(baselines, name.Score(guesses[i]))
			bySeed[r.seed] = append(bySeed[r.seed], score)
		}
	}
	for _, seed := range slices.Sorted(maps.Keys(bySeed)) {
		seedMeans = append(seedMeans, stat.Mean(bySeed[seed], nil))
	}
	return Score{
		Mean: Number(stat.Mean(scores, nil)), Std: spread(scores), SeedStd: spread(seedMeans),
		Baseline: Number(stat.Mean(baselines, nil)), Undefined: len(results) - len(scores),
	}
}

func spread(values []float64) Number {
	switch len(values) {
	case 0:
		return Number(math.NaN())
	case 1:
		return 0
	}
	return Number(stat.StdDev(values, nil))
}
