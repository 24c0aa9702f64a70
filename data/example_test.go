package data_test

import (
	"fmt"

	"github.com/cgt-go/cgt/data"
)

func ExampleGenerate() {
	d := data.Generate(0)
	fmt.Println(d.Name, len(d.Graphs), d.Targets)
	// Output: communities 402 [label]
}
