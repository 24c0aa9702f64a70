package datasets

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/tu"
)

// The paper uses the ten folds of GMT (Baek, Kang and Hwang, ICLR 2021).
const (
	publishedFolds = 10
	foldsAddress   = "https://raw.githubusercontent.com/JinheonBaek/GMT/a178b590b158b21423ac0dbc3fcf1b41a94fc52a/datasets/"
)

// foldedSizes holds the number of graphs in each dataset that has such folds.
var foldedSizes = map[string]int{
	"MUTAG": 188, "PROTEINS": 1113, "DD": 1178, "IMDB-BINARY": 1000, "IMDB-MULTI": 1500, "COLLAB": 5000,
}

// addTestFolds sets d.TestFolds where d is one of the paper's TU datasets. Folds
// that cannot be had are a warning, and damaged ones an error.
func addTestFolds(ctx context.Context, d *data.Dataset, at place) error {
	if d.Format != tu.Format || len(d.Graphs) != foldedSizes[d.Name] || len(d.Skipped) > 0 {
		return nil
	}
	folds := make([][]int, publishedFolds)
	tested := make([]bool, len(d.Graphs))
	for k := range folds {
		path, err := locateFold(ctx, fmt.Sprintf("%s/10fold_idx/test_idx-%d.txt", d.Name, k+1), at, len(d.Graphs))
		if err != nil {
			d.Warnings = append(d.Warnings, fmt.Sprintf("the published folds of %s were not found, so scores are not on the paper's splits: %v", d.Name, err))
			return ctx.Err()
		}
		if folds[k], err = readFold(path, tested); err != nil {
			return err
		}
	}
	d.TestFolds = folds
	return nil
}

// locateFold goes to the network only for a dataset that came from there.
func locateFold(ctx context.Context, name string, at place, graphs int) (string, error) {
	if path := inDataFolder("folds/" + name); path != "" {
		return path, nil
	}
	if !at.downloaded {
		return "", errors.New("there is no folds/" + name + " in $" + dataVariable)
	}
	return download(ctx, "folds/"+name, foldsAddress+name, func(path string) error {
		_, err := readFold(path, make([]bool, graphs))
		return err
	})
}

// readFold reads graph numbers, one a line, and marks each as tested.
func readFold(path string, tested []bool) (fold []int, err error) {
	err = input.EachLine(path, input.MaxRowBytes, func(at column.Place, line []byte) error {
		number, err := strconv.Atoi(string(bytes.TrimSpace(line)))
		if err != nil || number < 0 || number >= len(tested) {
			return at.Errorf("%.40q is not a graph's number from 0 to %d", line, len(tested)-1)
		}
		if tested[number] {
			return at.Errorf("graph %d is tested twice", number)
		}
		tested[number], fold = true, append(fold, number)
		return nil
	})
	if want := len(tested) / publishedFolds; err == nil && len(fold) < want {
		err = fmt.Errorf("%s: lists %d graphs, where a fold has %d", path, len(fold), want)
	}
	return fold, err
}
