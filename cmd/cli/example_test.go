package cli_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/cgt-go/cgt/cmd/cli"
	"github.com/cgt-go/cgt/train/experiment"
)

// A command runs inside this process, and its results go to a writer of ours.
func ExampleRun() {
	var results strings.Builder
	status := cli.Run(context.Background(), []string{"inspect", "communities", "--json"}, &results, os.Stderr)

	var dataset experiment.Inspection
	if err := json.Unmarshal([]byte(results.String()), &dataset); err != nil {
		log.Fatal(err)
	}
	fmt.Println(status, dataset.Graphs, dataset.Classes)
	// Output: 0 402 map[large:134 mixed:134 small:134]
}
