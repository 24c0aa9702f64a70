package viz_test

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"log"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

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

// A chart's panels are gonum's plots, which take any plotter.
func ExampleFigure() {
	run := viz.Series{Label: "my graphs", Folds: []viz.Curve{{Steps: []float64{0, 100, 200}, Values: []float64{0.5, 0.47, 0.44}}}}
	figure, err := viz.KernelWeight([]viz.Series{run}, viz.KernelWeightOptions{})
	if err != nil {
		log.Fatal(err)
	}
	mine, err := plotter.NewScatter(plotter.XYs{{X: 150, Y: 0.48}, {X: 300, Y: 0.46}})
	if err != nil {
		log.Fatal(err)
	}
	p := figure.Plots[0]
	p.Add(mine)
	p.X.Label.Text = "Updates"
	figure.AddToLegend("measured elsewhere", mine)
	figure.Width = 8.5 * vg.Centimeter
	fmt.Println("the axis reaches", p.X.Max, figure.Write(io.Discard, "pdf"))
	// Output: the axis reaches 300 <nil>
}
