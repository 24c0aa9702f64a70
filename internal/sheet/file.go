package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/cgt-go/cgt/internal/whole"
)

// WriteFile puts the rows that fill writes in a file, which appears whole or not at all.
func WriteFile(path string, fill func(*Writer)) error {
	return whole.Stream(path, func(w io.Writer) error {
		out := NewWriter(w)
		fill(out)
		return out.Flush()
	})
}

// ReadFile reads what WriteFile wrote, with each row's cells under the names of
// their columns. The header must begin with the given ones.
func ReadFile(path string, first ...string) (header []string, rows []map[string]string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	lines, err := csv.NewReader(file).ReadAll()
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(lines) < 2 || len(lines[0]) < len(first) || !slices.Equal(lines[0][:len(first)], first) {
		return nil, nil, fmt.Errorf("%s is not as cgt wrote it: it must have rows, and begin with the columns %v", path, first)
	}
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, name := range lines[0] {
			row[name] = Text(line[i])
		}
		rows = append(rows, row)
	}
	return lines[0], rows, nil
}

// Numbers returns the [Number] of each value.
func Numbers(values ...float64) (cells []string) {
	for _, x := range values {
		cells = append(cells, Number(x))
	}
	return cells
}

// Integers returns a cell for each value.
func Integers(values ...int) (cells []string) {
	for _, n := range values {
		cells = append(cells, strconv.Itoa(n))
	}
	return cells
}
