package train

import (
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
)

// Hook is called after each epoch. An error ends the training.
type Hook func(*Trainer, Epoch) error

// ErrStop is what a Hook returns to end the training in good order. Later hooks
// are not called.
var ErrStop = errors.New("training is finished")

// EarlyStopping ends the training after more than patience epochs without a
// better one. With a patience of 0 it never does.
func EarlyStopping(patience int) Hook {
	return func(t *Trainer, e Epoch) error {
		if patience > 0 && e.Number-t.Best().Number > patience {
			return ErrStop
		}
		return nil
	}
}

// Log writes a line for every n-th epoch.
func Log(w io.Writer, n int) Hook {
	return func(_ *Trainer, e Epoch) (err error) {
		if e.Number%max(n, 1) == 0 {
			_, err = fmt.Fprintln(w, e)
		}
		return err
	}
}

// Alphas returns the kernel weight α of each block and head.
func (e Epoch) Alphas() []float64 {
	alphas := []float64{}
	for _, t := range e.Tracked {
		if path.Base(t.Name) == "alpha" {
			alphas = append(alphas, t.Value)
		}
	}
	return alphas
}

// String describes the epoch in one line.
func (e Epoch) String() string {
	var line strings.Builder
	fmt.Fprintf(&line, "epoch %d: loss %.4f, validation loss %.4f, validation score %.4f", e.Number, e.TrainLoss, e.ValidationLoss, e.ValidationScore)
	if len(e.Tracked) == 1 {
		fmt.Fprintf(&line, ", %s %.3f", e.Tracked[0].Name, e.Tracked[0].Value)
	}
	return line.String()
}
