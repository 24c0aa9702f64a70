package metric_test

import (
	"fmt"

	"github.com/cgt-go/cgt/train/metric"
)

func ExampleName_Score() {
	toxic := metric.Target{
		Classes:   2,
		Truth:     []float64{0, 0, 1, 1},
		Predicted: []float64{0.9, 0.1, 0.6, 0.4, 0.65, 0.35, 0.2, 0.8},
	}
	for _, name := range metric.ForClasses() {
		fmt.Printf("%s %.3f\n", name.Title(), name.Score([]metric.Target{toxic}))
	}
	// Output:
	// accuracy 0.750
	// ROC-AUC 0.750
	// average precision 0.833
	// macro-F1 0.733
}
