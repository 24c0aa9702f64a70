package split_test

import (
	"fmt"
	"log"

	"github.com/cgt-go/cgt/train/internal/split"
)

func ExamplePlan_Folds() {
	classes := make([]int, 100)
	for i := range 20 {
		classes[i] = 1
	}
	folds, err := split.Plan{Graphs: len(classes), Strata: classes, Seed: 1}.Folds(4)
	if err != nil {
		log.Fatal(err)
	}
	for _, fold := range folds {
		rare := 0
		for _, i := range fold.Test {
			rare += classes[i]
		}
		fmt.Println(len(fold.Train), len(fold.Validation), len(fold.Test), "of which rare:", rare)
	}
	// Output:
	// 65 10 25 of which rare: 5
	// 65 10 25 of which rare: 5
	// 65 10 25 of which rare: 5
	// 65 10 25 of which rare: 5
}
