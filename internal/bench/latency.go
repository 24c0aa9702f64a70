package main

import (
	"context"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/cgt-go/cgt/data/smiles"
	"github.com/cgt-go/cgt/models"
)

type latencyCommand struct{}

func (latencyCommand) Run(context.Context) error {
	table := filepath.Join(os.Getenv("CGT_DATA"), "csv", "BBBP.csv")
	molecules, err := readMolecules(table)
	if err != nil {
		return err
	}
	printHeader("model", "molecules", "median, µs", "90th percentile, µs")
	for _, preset := range []string{"paper", "tuned"} {
		run, err := runTrain("", table, "--target", "p_np", "--preset", preset, "--set", "width=64", "--folds", "1", "--epochs", "1")
		if err != nil {
			return err
		}
		model, err := models.Load(run.model)
		if err != nil {
			return err
		}
		var times []float64
		for range 3 { // the first passes warm up
			if times, err = timePredictions(model, molecules); err != nil {
				return err
			}
		}
		printRow(preset+" preset, width 64", fmt.Sprint(len(times)), fmt.Sprintf("%.0f", median(times)), fmt.Sprintf("%.0f", times[len(times)*9/10]))
	}
	return nil
}

// timePredictions returns the microseconds from SMILES to score, in ascending order.
func timePredictions(model *models.Model, molecules []string) (times []float64, err error) {
	for _, text := range molecules {
		start := time.Now()
		molecule, err := smiles.Parse(text)
		if err != nil {
			continue // the table has a few that no toolkit reads
		}
		if _, err := model.Predict(molecule); err != nil {
			return nil, err
		}
		times = append(times, time.Since(start).Seconds()*1e6)
	}
	slices.Sort(times)
	return times, nil
}

func readMolecules(path string) (molecules []string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		return nil, err
	}
	for _, row := range rows[1:] {
		molecules = append(molecules, row[slices.Index(rows[0], "smiles")])
	}
	return molecules, nil
}
