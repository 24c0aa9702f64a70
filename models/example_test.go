package models_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train/experiment"
)

// A model is loaded from the bytes of its file, which go:embed could also give,
// and applied to a graph that it has never seen.
func ExampleLoad() {
	model, err := models.Load(trainedModelFile())
	if err != nil {
		log.Fatal(err)
	}
	graph := data.Generate(1).Graphs[0]
	prediction, err := model.Predict(graph)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("predicted", prediction.Outcomes[0].Label, "for a graph labelled", graph.Targets[0])
	// Output: predicted small for a graph labelled small
}

// trainedModelFile stands for the model.safetensors that cgt train writes.
func trainedModelFile() []byte {
	dir, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	request := experiment.Request{Settings: []string{"model=gcn", "folds=1", "epochs=8"}}
	if _, err := experiment.Train(context.Background(), request, experiment.Options{Out: dir}); err != nil {
		log.Fatal(err)
	}
	file, err := os.ReadFile(filepath.Join(dir, models.FileName))
	if err != nil {
		log.Fatal(err)
	}
	return file
}

func ExampleConfig_Set() {
	config, err := models.Preset("MUTAG")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(config.Set("clusters", "4"), config.Clusters)
	fmt.Println(config.Set("epochs", "2.7") != nil)
	// Output:
	// <nil> 4
	// true
}
