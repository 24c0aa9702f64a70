package main

import (
	"bytes"
	"fmt"
	"strings"
)

type coresCommand struct {
	Rounds int      `default:"3"`
	Runs   []string `sep:";" default:"PROTEINS --epochs 20;ZINC --epochs 2" help:"Arguments of cgt train."`
}

func (c *coresCommand) Run() error {
	printHeader("cgt train", "one core, s", "two cores, s", "whole run", "training epoch", "same model file", "peak MiB")
	for _, run := range c.Runs {
		var seconds [2][]float64
		var whole, epoch []float64
		same, peak := true, 0.0
		for range c.Rounds {
			var both [2]trained
			for i := range both {
				var err error
				if both[i], err = runTrain("", append(strings.Fields(run), "--threads", fmt.Sprint(i+1))...); err != nil {
					return err
				}
				seconds[i], peak = append(seconds[i], both[i].Seconds), max(peak, both[i].PeakMiB)
			}
			whole, same = append(whole, both[0].Seconds/both[1].Seconds), same && bytes.Equal(both[0].model, both[1].model)
			epoch = append(epoch, both[0].summary.Runs[0].TrainEpochSeconds/both[1].summary.Runs[0].TrainEpochSeconds)
		}
		printRow("`"+run+"`", fmt.Sprintf("%.1f", median(seconds[0])), fmt.Sprintf("%.1f", median(seconds[1])),
			describeRatios(whole), describeRatios(epoch), fmt.Sprint(same), fmt.Sprint(peak))
	}
	return nil
}
