// Package cli is the cgt command line. A program that calls [Main] with models
// of its own has the whole command line with those models in it.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/cgt-go/cgt/models"
)

// The exit statuses besides 0.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

type commands struct {
	Train   trainCommand     `cmd:"" help:"Train and score a model, and write a run folder."`
	Predict predictCommand   `cmd:"" help:"Apply a trained model to graphs."`
	Explain explainCommand   `cmd:"" help:"Show why a graph got its prediction."`
	Plot    plotCommand      `cmd:"" help:"Draw the kernel weight or the curves of runs."`
	Study   studyCommand     `cmd:"" help:"Compare models over datasets, settings, seeds and folds."`
	Inspect inspectCommand   `cmd:"" help:"Show what is read from the data, and what its clusters look like."`
	Models  modelsCommand    `cmd:"" help:"List the models."`
	Version kong.VersionFlag `help:"Show the version and commit."`
}

// console is what a command runs in. Results go to out, and all else to log.
type console struct {
	ctx      context.Context
	command  string
	out, log io.Writer
}

func (c *console) warn(warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(c.log, "warning:", warning)
	}
}

// Main registers the given models, runs the process's command line, and exits.
func Main(extra ...models.Definition) {
	for _, d := range extra {
		if err := models.Register(d); err != nil {
			fmt.Fprintln(os.Stderr, "cgt:", err)
			os.Exit(exitFailure)
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	os.Exit(Run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// Run runs the command line args, such as "train", "MUTAG", and returns its exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	if os.Getenv("GOGC") == "" {
		// The heap is mostly a dataset without pointers, which is cheap to
		// collect, and by default Go would let it double first.
		defer debug.SetGCPercent(debug.SetGCPercent(25))
	}
	helped := false
	parser := kong.Must(&commands{}, kong.Name("cgt"), kong.Writers(stdout, stderr), kong.Exit(func(int) { helped = true }),
		kong.Description("Graph learning with the Cluster-wise Graph Transformer.\n\nExample:\n\n    cgt train MUTAG"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}), kong.Vars{"version": version()})
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if helped {
		return 0
	}
	if err != nil {
		fmt.Fprintf(stderr, "cgt: %v (see --help)\n", err)
		return exitUsage
	}
	if err = command.Run(&console{ctx, command.Selected().Name, stdout, stderr}); err == nil {
		return 0
	}
	if ctx.Err() == nil {
		fmt.Fprintln(stderr, "cgt:", err)
		return exitFailure
	}
	if hint, ok := errors.AsType[resumeHint](err); ok {
		fmt.Fprintln(stderr, "cgt: interrupted:", hint)
	} else {
		fmt.Fprintln(stderr, "cgt: interrupted")
	}
	return exitInterrupted
}

// resumeHint is the error of an interrupted command that can be taken up again.
type resumeHint string

func (h resumeHint) Error() string { return string(h) }

// threadsFlag is shared by the commands that use several cores.
type threadsFlag struct {
	Threads uint16 `placeholder:"N" help:"Cores to use (default: all)."`
}
