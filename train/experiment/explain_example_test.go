package experiment_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"gonum.org/v1/gonum/floats"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train/experiment"
)

func ExampleExplain() {
	dir, _ := os.MkdirTemp("", "run")
	defer os.RemoveAll(dir)
	request := experiment.Request{Settings: []string{"epochs=1", "only_folds=1"}}
	if _, err := experiment.Train(context.Background(), request, experiment.Options{Out: dir}); err != nil {
		log.Fatal(err)
	}
	model, err := models.Load(dir)
	if err != nil {
		log.Fatal(err)
	}
	e, err := experiment.Explain(model, data.Generate(1).Graphs[0], "")
	if err != nil {
		log.Fatal(err)
	}
	if err := e.Save(filepath.Join(dir, "why.svg")); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d clusters give out %.2f of attention\n", len(e.Clusters), floats.Sum(e.Attention))
	// Output: 8 clusters give out 1.00 of attention
}
