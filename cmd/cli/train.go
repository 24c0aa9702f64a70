package cli

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/cgt-go/cgt/internal/runfolder"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/experiment"
	"github.com/cgt-go/cgt/train/metric"
)

// dataFlags say what is read, and with which settings.
type dataFlags struct {
	Target []string `sep:"none" placeholder:"COLUMN" help:"A column to predict. Repeat it for several."`
	Preset string   `placeholder:"NAME" help:"Settings to start from (default: by the data)."`
	Config string   `placeholder:"FILE" help:"A YAML file of settings, such as a run's config.yaml."`
	Set    []string `sep:"none" placeholder:"KEY=VALUE" help:"Any setting of docs/settings.md. Repeatable."`
}

func (f dataFlags) request(data string) experiment.Request {
	return experiment.Request{Preset: f.Preset, Config: f.Config, Settings: f.Set, Data: data, Targets: f.Target}
}

type trainCommand struct {
	Data  string  `arg:"" optional:"" help:"A path, or a name such as MUTAG (default: generated data)."`
	Model *string `placeholder:"NAME" help:"One of cgt models (default: cgt-l)."`
	dataFlags
	Epochs    *string `placeholder:"N" help:"The most passes over the training graphs."`
	Folds     *string `placeholder:"K" help:"Cross-validate in K folds; 1 is one 80/10/10 split."`
	OnlyFolds *string `placeholder:"1,2" help:"Run only these folds."`
	Seed      *string `placeholder:"S" help:"The first seed (default: 0)."`
	Seeds     *string `placeholder:"N" help:"Repeat with N seeds."`
	threadsFlag
	Out    string `placeholder:"DIR" help:"The run folder (default: a new one under runs/)."`
	Resume bool   `help:"Finish the run in --out, or else the latest."`
}

func (*trainCommand) Help() string {
	return "Example:\n\n    cgt train molecules.csv --target solubility --folds 5"
}

func (t *trainCommand) Run(c *console) error {
	request := t.request(t.Data)
	for key, value := range map[string]*string{
		"model": t.Model, "epochs": t.Epochs, "folds": t.Folds, "only_folds": t.OnlyFolds, "seed": t.Seed, "seeds": t.Seeds,
	} {
		if value != nil {
			request.Settings = append(request.Settings, key+"="+*value)
		}
	}
	shown, warned := &meter{log: c.log}, 0
	summary, err := experiment.Train(c.ctx, request, experiment.Options{
		Out: t.Out, Resume: t.Resume, Threads: int(t.Threads),
		Started: func(dir string, d *train.Data) {
			c.warn(d.Warnings)
			warned = len(d.Warnings)
			announce(c.log, dir, d)
			shown.start()
		},
		Progress: shown.update,
	})
	shown.close()
	if summary != nil {
		c.warn(summary.Warnings[warned:])
		printSummary(c.out, summary)
	}
	if err != nil && c.ctx.Err() != nil {
		return resumeHint("add --resume to the same command to finish the run")
	}
	return err
}

func announce(w io.Writer, dir string, d *train.Data) {
	c, fold := d.Blueprint.Config, d.Folds[0]
	fmt.Fprintf(w, "data:  %s, %d graphs (%s)\n", d.Name, len(d.Examples), d.Format)
	fmt.Fprintf(w, "task:  %s, scored by %s\n", d.Blueprint.Task, d.Metric().Title())
	if c.Folds == 1 {
		fmt.Fprintf(w, "split: %s, %d training, %d validation and %d test graphs\n", c.Split, len(fold.Train), len(fold.Validation), len(fold.Test))
	} else {
		fmt.Fprintf(w, "split: %s, %d folds\n", c.Split, c.Folds)
	}
	fmt.Fprintf(w, "model: %s of width %d, into %s\n", c.Model, c.Width, dir)
}

func printSummary(w io.Writer, s *experiment.Summary) {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	if len(s.Runs) == 1 {
		fmt.Fprint(table, "\ttest")
	} else {
		fmt.Fprintf(table, "\ttest, %d runs", len(s.Runs))
	}
	fmt.Fprintln(table, "\tconstant guess")
	printScore(table, s.Metric, s.Score, len(s.Runs))
	for _, name := range append(metric.ForClasses(), metric.ForQuantities()...) {
		if score, ok := s.Scores[name]; ok && name != s.Metric {
			printScore(table, name, score, len(s.Runs))
		}
	}
	table.Flush()
	if first, last := s.Runs[0], s.Runs[len(s.Runs)-1]; first.Seed != last.Seed && first.Fold != last.Fold {
		fmt.Fprintf(w, "over the seeds' means, %s varies by ± %v\n", s.Metric.Title(), s.SeedStd)
	}
	if len(s.Runs[0].Alpha) > 0 {
		fmt.Fprint(w, "kernel weight α:")
		for i := range s.Runs[0].Alpha {
			mean := 0.0
			for _, run := range s.Runs {
				mean += run.Alpha[i] / float64(len(s.Runs))
			}
			fmt.Fprintf(w, " %.3f", mean)
		}
		fmt.Fprintln(w, " (from 0.5; see kernel-weight.png)")
	}
	if sentence := s.Reliance(); sentence != "" {
		fmt.Fprintln(w, sentence)
	}
	fmt.Fprintln(w, "run folder:", s.Dir)
}

func printScore(w io.Writer, name metric.Name, score runfolder.Score, runs int) {
	fmt.Fprintf(w, "%s\t%v", name.Title(), score.Mean)
	if runs-score.Undefined > 1 {
		fmt.Fprintf(w, " ± %v", score.Std)
	}
	fmt.Fprintf(w, "\t%v", score.Baseline)
	if score.Undefined > 0 {
		fmt.Fprintf(w, "\t(undefined in %d of %d: the test labels are all alike)", score.Undefined, runs)
	}
	fmt.Fprintln(w)
}
