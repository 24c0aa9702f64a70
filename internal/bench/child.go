package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/cgt-go/cgt/cmd/cli"
	"github.com/cgt-go/cgt/internal/runfolder"
	"github.com/cgt-go/cgt/models"
)

// usage is what a child process reports. Each measurement has a process of its
// own, since peak memory and the choice of kernels belong to the process.
type usage struct {
	Seconds, PeakMiB float64
	// StepSeconds and Refusal come from one-graph alone.
	StepSeconds float64
	Refusal     string
}

func runChild(kernels string, args ...string) (u usage, err error) {
	self, err := os.Executable()
	if err != nil {
		return u, err
	}
	child, log := exec.Command(self, args...), &bytes.Buffer{}
	child.Env, child.Stderr = append(os.Environ(), "CGT_KERNELS="+kernels), log
	output, err := child.Output()
	if err != nil {
		return u, fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, log)
	}
	return u, json.Unmarshal(output, &u)
}

// report prints u with the peak memory, which is 0 on systems other than Linux.
func (u usage) report() error {
	status, _ := os.ReadFile("/proc/self/status")
	if peak := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status); peak != nil {
		kib, _ := strconv.ParseFloat(string(peak[1]), 64)
		u.PeakMiB = math.Round(kib / 1024)
	}
	return json.NewEncoder(os.Stdout).Encode(u)
}

// cgtCommand is the cgt command line in a child process.
type cgtCommand struct {
	Args []string `arg:""`
}

func (c *cgtCommand) Run(ctx context.Context) error {
	start := time.Now()
	if cli.Run(ctx, c.Args, io.Discard, os.Stderr) != 0 {
		return errors.New("cgt failed")
	}
	return usage{Seconds: time.Since(start).Seconds()}.report()
}

// trained is the outcome of one cgt train.
type trained struct {
	usage
	summary *runfolder.Summary
	model   []byte
}

func runTrain(kernels string, args ...string) (t trained, err error) {
	dir, err := os.MkdirTemp("", "cgt-bench")
	if err != nil {
		return t, err
	}
	defer os.RemoveAll(dir)
	if t.usage, err = runChild(kernels, append([]string{"cgt", "train", "--out", dir}, args...)...); err != nil {
		return t, err
	}
	if t.summary, err = runfolder.ReadSummary(dir); err != nil {
		return t, err
	}
	t.model, err = os.ReadFile(dir + "/" + models.FileName)
	return t, err
}
