package study_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/cgt-go/cgt/train/experiment/study"
)

func ExampleStudy_Run() {
	out, err := os.MkdirTemp("", "study")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(out)

	s, err := study.Open("../../../examples/study.yaml")
	if err != nil {
		log.Fatal(err)
	}
	results, err := s.Run(context.Background(), study.Options{Out: out, Seeds: 1, Settings: []string{"epochs=1", "folds=2"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range results.Cells {
		fmt.Println(cell.Dataset, cell.Model, cell.Metric, cell.Complete())
	}
	// Output:
	// networks cgt-l accuracy true
	// networks gin layers=2 accuracy true
	// networks gin layers=4 accuracy true
	// networks searched accuracy true
}
