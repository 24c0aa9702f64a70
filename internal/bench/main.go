// Bench measures the figures of docs/speed.md, and prints them as Markdown. Run
// it from the root of the checkout, with CGT_DATA set and the machine idle:
//
//	go run ./internal/bench peer --python PEER/bin/python
package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

type commands struct {
	Peer    peerCommand    `cmd:"" default:"withargs" help:"Time training epochs, in turns with the PyTorch peer."`
	Cores   coresCommand   `cmd:"" help:"Time whole runs on one core and on two, and note their memory."`
	Latency latencyCommand `cmd:"" help:"Time the prediction of single molecules."`
	Scale   scaleCommand   `cmd:"" help:"Prepare and train on one graph of up to a million nodes."`
	Forms   formsCommand   `cmd:"" help:"Time both forms of the attention, and softmax attention, against size."`

	Cgt      cgtCommand      `cmd:"" hidden:"" passthrough:""`
	OneGraph oneGraphCommand `cmd:"" hidden:""`
}

func main() {
	command := kong.Parse(&commands{}, kong.BindTo(context.Background(), (*context.Context)(nil)))
	command.FatalIfErrorf(command.Run())
}

func printHeader(cells ...string) {
	fmt.Println()
	printRow(cells...)
	fmt.Println("|" + strings.Repeat("---|", len(cells)))
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// describeRatios gives the median and, of several, the range.
func describeRatios(ratios []float64) string {
	if len(ratios) == 1 {
		return fmt.Sprintf("%.2f×", ratios[0])
	}
	return fmt.Sprintf("%.2f× (%.2f–%.2f)", median(ratios), slices.Min(ratios), slices.Max(ratios))
}
