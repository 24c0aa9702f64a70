// Train is cgt train, so that go run ./cmd/train does the main job.
package main

import (
	"os"
	"slices"

	"github.com/cgt-go/cgt/cmd/cli"
)

func main() {
	os.Args = slices.Insert(os.Args, 1, "train")
	cli.Main()
}
