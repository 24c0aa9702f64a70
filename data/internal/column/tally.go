package column

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Tally learns from all of a column's cells, in constant memory, whether it
// holds numbers and which decimal mark they have.
type Tally struct {
	Name
	// quantities counts numbers and near misses such as <5, and words the rest.
	quantities, words int
	// quoted is set by a cell marked as text, and measured by a quantity that is
	// no code: one that is not so marked, or has a fraction.
	quoted, measured bool
	// first holds the first cell of each spelling, as evidence and for messages.
	first [spellings]witness
	// commaElsewhere is set where the table's other columns have decimal commas.
	commaElsewhere bool
}

type witness struct {
	at   Place
	text string
}

// Add counts a cell. quoted says that its format marks it as text, as JSON does.
func (t *Tally) Add(at Place, text string, quoted bool) {
	t.quoted = t.quoted || quoted
	if isMissingNumber(text) {
		return
	}
	_, s := spell(text)
	if s != word || decorated.MatchString(text) {
		t.quantities++
		t.measured = t.measured || !quoted || s > whole
	} else {
		t.words++
	}
	if !t.saw(s) {
		t.first[s] = witness{at, text}
	}
}

func (t *Tally) saw(s spelling) bool { return t.first[s].text != "" }

// Empty reports whether every cell is missing.
func (t *Tally) Empty() bool { return t.quantities+t.words == 0 }

// Numeric reports whether at least half of the cells with a value are numbers.
// Whole numbers that are all marked as text are codes instead.
func (t *Tally) Numeric() bool { return t.quantities >= t.words && (t.measured || !t.quoted) }

// ShareDecimalMark lets columns of one table that show their decimal mark
// speak for those that do not.
func ShareDecimalMark(table []*Tally) {
	var points, commas bool
	for _, t := range table {
		if t.Numeric() {
			points, commas = points || t.saw(point), commas || t.saw(comma)
		}
	}
	for _, t := range table {
		t.commaElsewhere = commas && !points
	}
}

// Check returns the reason that some cell of a numeric column cannot be read.
func (t *Tally) Check() error {
	for _, w := range t.first {
		if _, err := t.number(w.text); err != nil {
			return w.at.Errorf("%w", err)
		}
	}
	return nil
}

// Float reads a cell of a numeric column. A missing value is NaN.
func (t *Tally) Float(text string) (float64, error) {
	number, err := t.number(text)
	if number == "" {
		return math.NaN(), err
	}
	return strconv.ParseFloat(number, 64)
}

// number returns a cell with a decimal point, or "" where it is missing.
func (t *Tally) number(text string) (string, error) {
	if isMissingNumber(text) {
		return "", nil
	}
	number, s := spell(text)
	commas := t.saw(comma) || t.commaElsewhere
	switch {
	case s == word:
		return "", fmt.Errorf("%s in column %s is not a number, though the column mostly holds numbers: "+
			"correct it, leave it empty if it is missing, or name the column in the `categorical` setting", Quote(text), Quote(t.Text))
	case s == commaOrNot && (!commas || t.saw(point)), s == pointOrNot && commas:
		return "", fmt.Errorf("%s in column %s could be %s or %s: write the numbers with a decimal point and no thousands separator",
			Quote(text), Quote(t.Text), number, strings.Replace(number, ".", "", 1))
	}
	return number, nil
}
