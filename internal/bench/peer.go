package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/cgt-go/cgt/internal/kernel"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train/experiment"
)

type peerCommand struct {
	Python   string   `default:"python3" help:"A Python with torch, scipy and pymetis."`
	Datasets []string `default:"MUTAG,PROTEINS,IMDB-BINARY,IMDB-MULTI,DD,COLLAB"`
	Rounds   int      `default:"3" help:"Turns for each side. The slow pure-Go path takes one."`

	paths []string // ours, from the fastest that this CPU has
	peak  float64
}

var kernelModels = [][2]string{{"product", "cgt-t"}, {"convex", "cgt-l"}}

// turnEpochs is the length of a turn, whose median epoch counts.
func turnEpochs(dataset string) int {
	if dataset == "DD" || dataset == "COLLAB" {
		return 3
	}
	return 5
}

func (c *peerCommand) Run(ctx context.Context) error {
	c.paths = []string{"avx512", "avx2", "go"}
	c.paths, c.peak = c.paths[slices.Index(c.paths, kernel.Level()):], kernel.PeakGFLOPS()
	fmt.Printf("One core's peak is %.0f GFLOP/s. Ratios are the peer's time over ours: the median of %d rounds, and their range.\n", c.peak, c.Rounds)
	printHeader(slices.Concat([]string{"dataset", "kernel", "peer, s", "cgt, s"}, c.paths, []string{"GFLOP/s", "peak MiB, peer", "cgt"})...)
	ratios := make([][]float64, len(c.paths))
	for _, dataset := range c.Datasets {
		if err := c.compare(ctx, dataset, ratios); err != nil {
			return err
		}
	}
	row := []string{"geometric mean", "", "", ""}
	for _, all := range ratios {
		row = append(row, fmt.Sprintf("**%.2f×**", stat.GeometricMean(all, nil)))
	}
	printRow(append(row, "", "", "")...)
	return nil
}

// compare prints a row for each kernel, and adds its median ratios to those of each path.
func (c *peerCommand) compare(ctx context.Context, dataset string, medians [][]float64) error {
	flops, err := epochFlops(ctx, dataset)
	if err != nil {
		return err
	}
	p, err := startPeer(c.Python, dataset)
	if err != nil {
		return err
	}
	defer p.stop()
	for _, pair := range kernelModels {
		t, err := c.takeTurns(p, dataset, pair[0], pair[1])
		if err != nil {
			return err
		}
		row := []string{dataset, pair[0], fmt.Sprintf("%.3g", median(t.peer)), fmt.Sprintf("%.3g", median(t.ours))}
		for i, ratios := range t.ratios {
			row, medians[i] = append(row, describeRatios(ratios)), append(medians[i], median(ratios))
		}
		rate := flops / median(t.ours) / 1e9
		printRow(append(row, fmt.Sprintf("%.0f (%.0f%%)", rate, 100*rate/c.peak), fmt.Sprint(t.peerMiB), fmt.Sprint(t.ourMiB))...)
	}
	return nil
}

type turns struct {
	peer, ours      []float64   // seconds in each round; ours are of the fastest path
	ratios          [][]float64 // by path and round
	peerMiB, ourMiB float64
}

func (c *peerCommand) takeTurns(p *peer, dataset, kernelName, model string) (turns, error) {
	t, epochs := turns{ratios: make([][]float64, len(c.paths))}, turnEpochs(dataset)
	for round := range c.Rounds {
		theirs, err := p.train(kernelName, epochs)
		if err != nil {
			return t, err
		}
		t.peer, t.peerMiB = append(t.peer, theirs.Seconds), theirs.PeakMiB
		for i, path := range c.paths {
			if path == "go" && i > 0 && round > 0 {
				continue
			}
			run, err := runTrain(path, dataset, "--model", model, "--only-folds", "1", "--threads", "1", "--epochs", strconv.Itoa(epochs))
			if err != nil {
				return t, err
			}
			seconds := run.summary.Runs[0].TrainEpochSeconds
			if t.ratios[i] = append(t.ratios[i], theirs.Seconds/seconds); i == 0 {
				t.ours, t.ourMiB = append(t.ours, seconds), max(t.ourMiB, run.PeakMiB)
			}
		}
	}
	return t, nil
}

// epochFlops counts the dense products that we compute, forward and backward,
// for the eight tenths of the data that a fold trains on. The input layer,
// which is sparse for some datasets, is left out.
func epochFlops(ctx context.Context, dataset string) (float64, error) {
	in, err := experiment.Inspect(ctx, experiment.Request{Data: dataset}, 0)
	if err != nil {
		return 0, err
	}
	preset, err := models.Preset(dataset)
	d, perGraph := float64(preset.Width), in.MeanClusters
	nodes, clusters := float64(in.Nodes), perGraph*float64(in.Graphs)
	multiplyAdds := (6*nodes+5*clusters)*d*d + (2*nodes+clusters)*perGraph*d
	return 0.8 * 3 * 2 * multiplyAdds, err
}

// peer is the PyTorch baseline with one dataset prepared, waiting for its turn.
type peer struct {
	process *exec.Cmd
	orders  io.WriteCloser
	answers *json.Decoder
}

type peerResult struct {
	Seconds float64 `json:"train_epoch_seconds"`
	PeakMiB float64 `json:"peak_rss_mib"`
}

func startPeer(python, dataset string) (*peer, error) {
	p := &peer{process: exec.Command(python, "-B", "internal/bench/peer/train.py", dataset, "--folds", "1", "--threads", "1", "--serve")}
	p.process.Stderr = os.Stderr
	answers, err := p.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if p.orders, err = p.process.StdinPipe(); err != nil {
		return nil, err
	}
	p.answers = json.NewDecoder(answers)
	return p, p.process.Start()
}

func (p *peer) train(kernelName string, epochs int) (result peerResult, err error) {
	fmt.Fprintln(p.orders, kernelName, epochs) // if the peer has died, no answer comes
	if err := p.answers.Decode(&result); err != nil {
		return result, fmt.Errorf("the peer gave no answer: %w", err)
	}
	return result, nil
}

func (p *peer) stop() {
	p.orders.Close()
	p.process.Wait()
}
