package study

import (
	"cmp"
	"context"
	"math"
	"path"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/viz"
)

// likeness says how alike the vectors are that a layer gives the clusters of
// one graph: the mean cosine over their pairs, averaged over the test graphs.
type likeness struct {
	Layer  string  `json:"layer"`
	Cosine float64 `json:"cosine"`
	// Centred is the same after subtracting the mean vector of all test graphs.
	// An offset that all vectors share, as after a ReLU, raises Cosine although
	// it loses nothing.
	Centred float64 `json:"centred"`
}

// measureLikeness looks at each layer that exposes "clusters", with a vector for each.
func measureLikeness(ctx context.Context, d *train.Data, r *fit.Result) (all []likeness, err error) {
	preparation := d.Blueprint.Config.Preparation()
	var names []string
	outputs := map[string]*ops.Matrix[float64]{}
	network, err := layers.NewNetwork(r.Member.Parameters, r.Member.Featuriser.Layout(preparation), layers.Evaluation, func(s *layers.Scope, b *layers.Batch) {
		predictions, _ := d.Blueprint.Forward(s, b)
		s.Keep(predictions, new(ops.Matrix[float64]))
		for _, e := range s.Exposed() {
			if path.Base(e.Name) == "clusters" {
				if outputs[e.Name] == nil {
					names, outputs[e.Name] = append(names, e.Name), new(ops.Matrix[float64])
				}
				s.Keep(e.Node, outputs[e.Name])
			}
		}
	})
	if err != nil || len(names) == 0 {
		return nil, err
	}
	graphs := map[string][]ops.Matrix[float64]{}
	for _, i := range r.Examples {
		sample := r.Member.Featuriser.Encode(d.Examples[i].Structure, preparation)
		if err := cmp.Or(ctx.Err(), network.Run([]*data.Sample{sample}, ops.RunOptions{})); err != nil {
			return nil, err
		}
		for name, vectors := range outputs {
			if vectors.Rows == sample.Clustering.Count() {
				graphs[name] = append(graphs[name], ops.Matrix[float64]{Rows: vectors.Rows, Cols: vectors.Cols, Data: slices.Clone(vectors.Data)})
			}
		}
	}
	for _, name := range names {
		if len(graphs[name]) < len(r.Examples) {
			continue // a coarser level
		}
		if cosine, centred := meanCosines(graphs[name]); !math.IsNaN(cosine + centred) {
			all = append(all, likeness{path.Dir(name), cosine, centred})
		}
	}
	return all, nil
}

func meanCosines(graphs []ops.Matrix[float64]) (cosine, centred float64) {
	zero, centre := make([]float64, graphs[0].Cols), make([]float64, graphs[0].Cols)
	for _, vectors := range graphs {
		for i := range vectors.Rows {
			floats.AddScaled(centre, 1/float64(len(graphs)*vectors.Rows), vectors.Row(i))
		}
	}
	var fromZero, fromCentre []float64
	for _, vectors := range graphs {
		fromZero = append(fromZero, meanCosine(vectors, zero))
		fromCentre = append(fromCentre, meanCosine(vectors, centre))
	}
	return fit.Mean(fromZero), fit.Mean(fromCentre)
}

// meanCosine returns the mean over all pairs of rows, seen from an origin. It is
// NaN unless two rows differ from the origin. For n unit vectors, the cosines
// of the ordered pairs add up to |their sum|² − n.
func meanCosine(vectors ops.Matrix[float64], origin []float64) float64 {
	sum, row, n := make([]float64, vectors.Cols), make([]float64, vectors.Cols), 0.0
	for i := range vectors.Rows {
		if norm := floats.Norm(floats.SubTo(row, vectors.Row(i), origin), 2); norm > 0 {
			floats.AddScaled(sum, 1/norm, row)
			n++
		}
	}
	if n < 2 {
		return math.NaN()
	}
	return (floats.Dot(sum, sum) - n) / (n * (n - 1))
}

// stage is the likeness of one layer, over the jobs of a cell.
type stage struct {
	label           string
	cosine, centred viz.Estimate
}

// stageNames say what the built-in layers have made of a cluster's nodes.
var stageNames = map[string]string{"block1": "attention", "residual": "attention and mean", "level1": "mean", "level1/convolution": "mean, then GIN"}

// stages is empty unless all jobs of the cell have measured the same.
func (c Cell) stages() (all []stage) {
	if c.Seeds == 0 || slices.ContainsFunc(c.runs, func(r choice) bool { return len(r.Likeness) != len(c.runs[0].Likeness) }) {
		return nil
	}
	for i, l := range c.runs[0].Likeness {
		all = append(all, stage{
			label:   c.Model + ": " + cmp.Or(stageNames[l.Layer], l.Layer),
			cosine:  c.estimate(func(r *record) float64 { return r.Likeness[i].Cosine }, 1),
			centred: c.estimate(func(r *record) float64 { return r.Likeness[i].Centred }, 1),
		})
	}
	return all
}
