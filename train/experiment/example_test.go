package experiment_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/cgt-go/cgt/train/experiment"
	"github.com/cgt-go/cgt/viz"
)

// Cluster-GT is cross-validated on the generated dataset, and its kernel weight drawn.
func ExampleTrain() {
	dir, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	request := experiment.Request{Data: "communities", Settings: []string{"folds=3", "epochs=8"}}
	summary, err := experiment.Train(context.Background(), request, experiment.Options{Out: dir})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Model, "on", len(summary.Runs), "folds of", summary.Graphs, "graphs")
	fmt.Println(summary.Metric, "is twice that of a guess:", summary.Mean > 2*summary.Baseline)

	figure, err := experiment.PlotKernelWeight([]string{dir}, viz.KernelWeightOptions{})
	if err != nil {
		log.Fatal(err)
	}
	if err := figure.Save(filepath.Join(dir, "alpha.svg")); err != nil {
		log.Fatal(err)
	}
	// Output:
	// cgt-l on 3 folds of 402 graphs
	// accuracy is twice that of a guess: true
}
