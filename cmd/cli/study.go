package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/cgt-go/cgt/train/experiment/study"
)

type studyCommand struct {
	Study string      `arg:"" help:"A YAML file, or a built-in name."`
	Out   string      `placeholder:"DIR" help:"The folder of the tables and figures (default: studies/NAME)."`
	Jobs  string      `placeholder:"DIR" help:"The folder of the jobs, which studies can share (default: jobs in --out)."`
	Only  []string    `placeholder:"NAME" help:"Only these datasets or models."`
	Seeds *uint16     `placeholder:"N" help:"At most N seeds."`
	Set   []string    `sep:"none" placeholder:"KEY=VALUE" help:"Override a setting in every job. Repeat it for several."`
	Shard study.Shard `placeholder:"I/N" help:"Run the I-th of N shares of the jobs, counted from 1."`
	threadsFlag
	Report bool `xor:"mode" help:"Train nothing: write the tables and figures of the finished jobs."`
	Print  bool `xor:"mode" help:"Train nothing: print the study's YAML, to edit a copy."`
}

func (*studyCommand) Help() string {
	return "The built-in studies are " + strings.Join(study.Builtin(), ", ") + ". A repeated command does only what is missing." +
		"\n\nExample:\n\n    cgt study paper-table --only MUTAG --seeds 1"
}

func (s *studyCommand) Run(c *console) error {
	opened, err := study.Open(s.Study)
	if err != nil {
		return err
	}
	if s.Print {
		_, err := c.out.Write(opened.Text)
		return err
	}
	shown := &meter{log: c.log}
	options := study.Options{
		Out: s.Out, Jobs: s.Jobs, Only: s.Only, Settings: s.Set, Shard: s.Shard, Threads: int(s.Threads),
		Started: func(at study.Start) {
			c.warn(at.Warnings)
			fmt.Fprintf(c.log, "%s: %d jobs, of which %s has %d; training %d\n", opened.Name, at.Jobs, at.Dir, at.Finished, at.Pending)
			shown.start()
		},
		Progress: shown.update,
	}
	if s.Seeds != nil {
		if *s.Seeds == 0 {
			return errors.New("--seeds must be at least 1")
		}
		options.Seeds = int(*s.Seeds)
	}
	run := opened.Run
	if s.Report {
		run = opened.Report
	}
	results, err := run(c.ctx, options)
	shown.close()
	if results != nil {
		c.warn(results.Warnings)
		printResults(c.out, results)
	}
	switch {
	case err != nil && c.ctx.Err() != nil:
		return resumeHint("repeat the command to go on, or add --report for the tables so far")
	case err == nil && len(results.Failures) > 0:
		return fmt.Errorf("%d of the jobs failed, starting with %w", len(results.Failures), results.Failures[0])
	}
	return err
}

func printResults(w io.Writer, r *study.Results) {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	for _, row := range r.Overview() {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	table.Flush()
	fmt.Fprintf(w, "mean ± spread over the seeds (seeds × folds), from %d of %d jobs in %.1f core-minutes\n", r.Finished, r.Jobs, r.CoreMinutes)
	fmt.Fprintln(w, "study folder:", r.Dir)
}
