package experiment

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"gonum.org/v1/gonum/stat"

	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/experiment/internal/page"
	"github.com/cgt-go/cgt/train/metric"
	"github.com/cgt-go/cgt/viz"
)

//go:embed report_run.html
var runContent string

// drawnTargets is the most targets that get figures of their own.
const drawnTargets = 12

// runReport is what a run folder's report.html shows.
type runReport struct {
	*Summary
	Regression bool
	Seeds      int
	Metrics    []reportedScore
	Curves     []page.Picture
	Targets    []reportedTarget
	Mistakes   []mistake
	Command    string
	Settings   []reportedSetting
}

type reportedScore struct {
	Name metric.Name
	Score
	// Defined counts the runs that have the score.
	Defined int
}

type reportedSetting struct{ Key, Value, Meaning string }

// writeReport writes report.html from the folder's other files and its figures,
// of which kernelWeight may be nil.
func (f *folder) writeReport(s *Summary, curves, kernelWeight *viz.Figure) error {
	model, err := models.Load(f.dir)
	if err != nil {
		return err
	}
	task := model.Blueprint().Task
	r := &runReport{
		Summary: s, Regression: task.Regression(), Seeds: model.Blueprint().Config.Seeds,
		Command: page.ShellCommand("cgt", "train", "--config", filepath.ToSlash(anchored(f.path(configFile)))),
	}
	for _, name := range train.Metrics(task) {
		r.Metrics = append(r.Metrics, r.score(name))
	}
	if r.Settings, err = readSettings(f.path(configFile)); err != nil {
		return err
	}
	if err := r.addCurves(curves, kernelWeight); err != nil {
		return err
	}
	held, err := readHeldOut(f.path(predictionsFile), task)
	if err != nil {
		return err
	}
	for i := range task.Targets {
		target, err := reportTarget(task, held.tally, i)
		if err != nil {
			return err
		}
		r.Targets = append(r.Targets, target)
	}
	r.Mistakes = held.worstMistakes()
	return page.New(runContent).Write(f.path(reportFile), r)
}

func (r *runReport) addCurves(curves, kernelWeight *viz.Figure) error {
	figures, captions := curves.Narrow(), []string{"The loss in each epoch.", "The headline score in each epoch."}
	if kernelWeight != nil {
		figures = append(kernelWeight.Narrow(), figures...)
		captions = slices.Insert(captions, 0, "α weighs the kernel between clusters, and 1 − α the kernel between a cluster and a node.")
	}
	for i, figure := range figures {
		p, err := page.NewPicture(figure, captions[i])
		if err != nil {
			return err
		}
		r.Curves = append(r.Curves, p)
	}
	return nil
}

func (r *runReport) score(name metric.Name) reportedScore {
	return reportedScore{name, r.Scores[name], len(r.Runs) - r.Scores[name].Undefined}
}

// Spread reports whether the standard deviation means something.
func (s reportedScore) Spread() bool { return s.Defined > 1 }

func (r *runReport) Headline() reportedScore { return r.score(r.Metric) }

func (r *runReport) Drawn() []reportedTarget { return r.Targets[:min(len(r.Targets), drawnTargets)] }

func (r *runReport) Protocol() string {
	folds := "one split"
	if count := len(r.Runs) / r.Seeds; count > 1 {
		folds = fmt.Sprintf("%d folds", count)
	}
	if r.Seeds > 1 {
		return fmt.Sprintf("%s × %d seeds", folds, r.Seeds)
	}
	return folds
}

// Alpha is the mean over runs, blocks and heads, or 0 for a model without α.
func (r *runReport) Alpha() float64 {
	var all []float64
	for _, run := range r.Runs {
		all = append(all, run.Alpha...)
	}
	if len(all) == 0 {
		return 0
	}
	return stat.Mean(all, nil)
}

// Notices are the run's warnings, and what casts doubt on its scores.
func (r *runReport) Notices() []string {
	var notices []string
	better := r.Mean > r.Baseline
	if !r.Metric.HigherIsBetter() {
		better = r.Mean < r.Baseline
	}
	if r.Mean.Defined() && r.Baseline.Defined() && !better {
		notices = append(notices, "The model does no better than the constant guess.")
	}
	for _, s := range r.Metrics {
		if s.Undefined > 0 {
			notices = append(notices, fmt.Sprintf("%s is undefined in %d of %d runs, whose test labels are all alike.", s.Name.Title(), s.Undefined, len(r.Runs)))
		}
	}
	return append(notices, r.Warnings...)
}

// readSettings lists config.yaml, whose comments say what each setting means.
func readSettings(path string) ([]reportedSetting, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil || len(document.Content) == 0 {
		return nil, fmt.Errorf("%s is not as cgt wrote it", path)
	}
	var settings []reportedSetting
	for pair := range slices.Chunk(document.Content[0].Content, 2) {
		key, value := pair[0], pair[len(pair)-1]
		var items []string
		for _, item := range value.Content {
			items = append(items, item.Value)
		}
		settings = append(settings, reportedSetting{
			key.Value, cmp.Or(value.Value, strings.Join(items, ", "), "–"), strings.TrimPrefix(value.LineComment, "# "),
		})
	}
	return settings, nil
}
