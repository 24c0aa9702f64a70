package viz_test

import (
	"bytes"
	"fmt"
	"image/png"
	"log"

	"github.com/cgt-go/cgt/viz"
)

func ExampleKernelWeight() {
	run := viz.Series{Label: "my graphs", Folds: []viz.Curve{
		{Steps: []float64{0, 100, 200, 300}, Values: []float64{0.5, 0.48, 0.46, 0.45}},
		{Steps: []float64{0, 100, 200}, Values: []float64{0.5, 0.47, 0.44}},
	}}
	figure, err := viz.KernelWeight([]viz.Series{run}, viz.KernelWeightOptions{})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer // or figure.Save("kernel-weight.pdf")
	if err := figure.Write(&file, "png"); err != nil {
		log.Fatal(err)
	}
	image, err := png.DecodeConfig(&file)
	fmt.Println(image.Width, "pixels wide", err)
	// Output: 1100 pixels wide <nil>
}
