package study

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/cgt-go/cgt/internal/keyvalue"
	"github.com/cgt-go/cgt/models"
)

// maxPoints limits the rows of a grid and the candidates of a search.
const maxPoints = 1000

// space is the values that some settings range over.
type space []dimension

// dimension has a list of values or else an interval.
type dimension struct {
	keyvalue.Pair
	values     settings
	from, to   float64
	log, whole bool
}

func readSpace(p keyvalue.Pair) (s space, err error) {
	err = p.Each(func(p keyvalue.Pair) error {
		if ofDataset(p.Key) {
			return p.Errorf("it cannot vary within a dataset, whose models share their seeds, folds and score")
		}
		d := dimension{Pair: p}
		read := d.readValues
		if p.IsMapping() {
			read = d.readInterval
		}
		err := read()
		s = append(s, d)
		return err
	})
	return s, err
}

func (d *dimension) readValues() error {
	for _, item := range d.Items() {
		value, err := readSetting(item)
		if err != nil {
			return err
		}
		d.values = append(d.values, value)
	}
	if len(d.values) == 0 {
		return d.Errorf("the list is empty")
	}
	return nil
}

func (d *dimension) readInterval() error {
	d.from, d.to = math.NaN(), math.NaN()
	err := d.Each(func(p keyvalue.Pair) (err error) {
		switch {
		case p.Key == "from":
			d.from, err = d.readEnd(p)
		case p.Key == "to":
			d.to, err = d.readEnd(p)
		case p.Key != "log" || p.Value.Decode(&d.log) != nil:
			err = p.Errorf("an interval has from, to and log, which is true or false")
		}
		return err
	})
	if err == nil && (!(d.from < d.to) || d.log && d.from <= 0) {
		return d.Errorf("an interval needs from below to and, with log, above 0")
	}
	// A setting takes whole numbers if it refuses a fraction within the interval.
	d.whole = new(models.Config).Set(d.Key, fmt.Sprint(d.from+min(0.5, (d.to-d.from)/2))) != nil
	return err
}

func (d *dimension) readEnd(p keyvalue.Pair) (float64, error) {
	s, err := readSetting(keyvalue.Pair{Key: d.Key, Name: d.Name, Value: p.Value, Line: p.Line})
	x, failure := strconv.ParseFloat(s.value, 64)
	if err == nil && failure != nil {
		err = p.Errorf("%q is not a number", s.value)
	}
	return x, err
}

// grid returns every combination. The last dimension varies fastest.
func (s space) grid() ([]settings, error) {
	points := []settings{nil}
	for _, d := range s {
		if d.values == nil {
			return nil, d.Errorf("an interval needs a search with trials")
		}
		if len(points)*len(d.values) > maxPoints {
			return nil, d.Errorf("this makes more than the limit of %d combinations: search at random, with trials", maxPoints)
		}
		var longer []settings
		for _, point := range points {
			for _, value := range d.values {
				longer = append(longer, append(slices.Clip(point), value))
			}
		}
		points = longer
	}
	return points, nil
}

// sample returns n different points, or fewer if the space has no more. They
// are the same in every process, and the first n of a larger sample.
func (s space) sample(n int) (points []settings) {
	random, seen := rand.New(rand.NewPCG(0, 0)), map[string]bool{}
	for draws := 0; len(points) < n && draws < 100*n; draws++ {
		point := make(settings, len(s))
		for i, d := range s {
			point[i] = d.at(random.Float64())
		}
		if !seen[point.String()] {
			seen[point.String()] = true
			points = append(points, point)
		}
	}
	return points
}

// at returns the value at a share of the dimension, from 0 up to 1.
func (d dimension) at(share float64) setting {
	if d.values != nil {
		return d.values[int(share*float64(len(d.values)))]
	}
	end := d.to
	if d.whole {
		end++
	}
	x := d.from + share*(end-d.from)
	if d.log {
		x = d.from * math.Pow(end/d.from, share)
	}
	if d.whole {
		return setting{key: d.Key, value: strconv.Itoa(int(min(x, d.to)))}
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 3, 64), 64)
	return setting{key: d.Key, value: fmt.Sprint(min(max(x, d.from), d.to))}
}

// rowsOf returns a row for each point of a model's grid. A model without a grid
// or search of its own takes that of the whole study.
func rowsOf(model, common entry) (rows []row, err error) {
	if model.grid == nil {
		model.grid = common.grid
	}
	if model.search == nil {
		model.search, model.trials = common.search, cmp.Or(model.trials, common.trials)
	}
	if model.search == nil && model.trials > 0 {
		return nil, fmt.Errorf("line %d: the model %s has trials but no search", model.line, model.name)
	}
	for _, d := range model.search {
		if slices.ContainsFunc(model.grid, func(other dimension) bool { return other.Key == d.Key }) {
			return nil, d.Errorf("it is both in the grid and in the search")
		}
	}
	candidates := model.search.sample(model.trials)
	if model.trials == 0 {
		if candidates, err = model.search.grid(); err != nil {
			return nil, err
		}
	}
	points, err := model.grid.grid()
	for _, point := range points {
		r := row{model: model, name: model.name, point: point, candidates: candidates}
		if point != nil {
			r.name += " " + point.String()
		}
		rows = append(rows, r)
	}
	return rows, err
}
