package viz

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"
)

func falling(label string) Series {
	return Series{Label: label, Folds: []Curve{ramp(20, 10, 0.5, -1e-4), ramp(15, 10, 0.5, -0.8e-4)}}
}

func kernelWeight(t require.TestingT, o KernelWeightOptions, series ...Series) *Figure {
	f, err := KernelWeight(series, o)
	require.NoError(t, err)
	return f
}

func rendered(t require.TestingT, f *Figure, format string) []byte {
	var out bytes.Buffer
	require.NoError(t, f.Write(&out, format))
	return out.Bytes()
}

// texts parses a figure's SVG and returns what it says.
func texts(t require.TestingT, f *Figure) []string {
	var all []string
	for decoder := xml.NewDecoder(bytes.NewReader(rendered(t, f, "svg"))); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return all
		}
		require.NoError(t, err)
		if text, ok := token.(xml.CharData); ok {
			all = append(all, strings.TrimSpace(string(text)))
		}
	}
}

func TestKernelWeightShowsASmallMovementAndTheGuide(t *testing.T) {
	f := kernelWeight(t, KernelWeightOptions{Title: "A title"}, falling("MUTAG"))
	y := f.Plots[0].Y
	assert.Greater(t, y.Norm(0.5)-y.Norm(0.48), 0.5)
	assert.Subset(t, texts(t, f), []string{"A title", "MUTAG", "Training step", "Cluster-kernel weight α", "Node-kernel weight 1 − α", "0.485", "0.515"})

	far := kernelWeight(t, KernelWeightOptions{}, Series{Folds: []Curve{ramp(3, 1, 0.9, 0)}})
	assert.Less(t, far.Plots[0].Y.Min, 0.5)
}

func TestNodeWeightMirrorsTheFigureAndNotItsInput(t *testing.T) {
	series := falling("")
	cluster, node := kernelWeight(t, KernelWeightOptions{}, series), kernelWeight(t, KernelWeightOptions{NodeWeight: true}, series)
	assert.Equal(t, falling(""), series)
	assert.Equal(t, "Node-kernel weight 1 − α", node.Plots[0].Y.Label.Text)
	assert.Contains(t, texts(t, node), "Cluster-kernel weight α")
	mirrored := node.traces[node.Plots[0]][0]
	for i, p := range cluster.traces[cluster.Plots[0]][0].points {
		q := mirrored.points[i]
		assert.InDeltaSlice(t, []float64{p.step, 1 - p.mean, 1 - p.high, 1 - p.low}, []float64{q.step, q.mean, q.low, q.high}, 1e-12)
	}
	assert.Contains(t, mirrored.points, *mirrored.firstStop)
}

func TestLabelsStayText(t *testing.T) {
	const label = `</text><b x="1">&amp; $α$ 分子 😀`
	f := kernelWeight(t, KernelWeightOptions{}, falling(label), falling("bell\a\xff\nline"))
	assert.Subset(t, texts(t, f), []string{label, "bell \uFFFD line"})
	assert.NotEmpty(t, rendered(t, f, "pdf"))
}

func TestLegendFitsAndTellsLinesApart(t *testing.T) {
	series := []Series{falling("first" + strings.Repeat("W", 5000) + "last")}
	for i := range 27 {
		series = append(series, falling(fmt.Sprint("head ", i)))
	}
	for _, series := range [][]Series{series[1:7], series[1:17], series} {
		f := kernelWeight(t, KernelWeightOptions{}, series...)
		styles := map[style]bool{}
		for _, e := range f.legend {
			styles[e.samples[0].(*trace).style] = true
		}
		assert.LessOrEqual(t, f.layOut()[2].size().X, f.Width-margin)
		assert.Len(t, styles, len(series))
	}
	assert.Regexp(t, "^firstW+…W+last$", strings.Join(smallText.wrap(series[0].Label, 300, 3), ""))
}

func TestCurvesShareStylesAndSurviveUndefinedScores(t *testing.T) {
	undefined := Series{Label: "validation", Folds: []Curve{ramp(3, 1, math.NaN(), 0)}}
	f, err := Curves("Epoch",
		Panel{YLabel: "Loss", Series: []Series{falling("train"), falling("validation")}},
		Panel{YLabel: "MAE", Series: []Series{{}, falling("validation")}},
		Panel{YLabel: "R²", Series: []Series{{}, undefined}})
	require.NoError(t, err)
	assert.Len(t, f.legend, 2)
	assert.Equal(t, f.traces[f.Plots[0]][1].style, f.traces[f.Plots[1]][0].style)
	assert.Contains(t, texts(t, f), "not defined")
	for width, columns := range map[vg.Length]int{f.Width: 3, 6 * vg.Inch: 2, 3.25 * vg.Inch: 1} {
		f.Width = width
		assert.Equal(t, columns, f.layOut()[1].(panels).columns)
		assert.Contains(t, string(rendered(t, f, "svg")), "font-size:9px")
	}
}

func TestASinglePointShows(t *testing.T) {
	f, err := Curves("Epoch", Panel{Series: []Series{{Folds: []Curve{ramp(1, 1, 0.7, 0)}}}})
	require.NoError(t, err)
	image, err := png.Decode(bytes.NewReader(rendered(t, f, "png")))
	require.NoError(t, err)
	blue := 0
	for y := range image.Bounds().Dy() {
		for x := range image.Bounds().Dx() {
			if color.NRGBAModel.Convert(image.At(x, y)) == colours[0] {
				blue++
			}
		}
	}
	assert.Greater(t, blue, 100)
}

func TestAnyValuesStayWithinTheAxes(t *testing.T) {
	value := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, 1, 1 + 1e-15, math.NaN(), math.Inf(1)}))
	rapid.Check(t, func(t *rapid.T) {
		var s Series
		for _, values := range rapid.SliceOfN(rapid.SliceOfN(value, 0, 4), 1, 3).Draw(t, "folds") {
			s.Folds = append(s.Folds, Curve{ramp(len(values), 1, 0, 0).Steps, values})
		}
		f, err := Curves("x", Panel{Series: []Series{s}})
		require.NoError(t, err)
		require.NotRegexp(t, "NaN|Inf", string(rendered(t, f, "svg")))
		for _, line := range f.traces[f.Plots[0]] {
			for _, p := range line.points {
				require.InDelta(t, 0.5, f.Plots[0].Y.Norm(p.mean), 0.5)
				require.InDelta(t, 0.5, f.Plots[0].X.Norm(p.step), 0.5)
			}
		}
	})
}

func TestAddedPlottersShowInEveryFormat(t *testing.T) {
	f := kernelWeight(t, KernelWeightOptions{}, falling("run"))
	before := rendered(t, f, "pdf")
	points := plotter.XYLabels{XYs: plotter.XYs{{X: 300, Y: 0.6}}, Labels: []string{"serif"}}
	scatter, err := plotter.NewScatter(points)
	require.NoError(t, err)
	labels, err := plotter.NewLabels(points)
	require.NoError(t, err)
	f.Plots[0].Add(scatter, labels)
	f.Plots[0].Legend.Add("inside", scatter)
	f.AddToLegend("below", scatter)
	assert.Subset(t, texts(t, f), []string{"serif", "inside", "below", "300", "0.60", "0.40"})
	assert.Equal(t, 1, bytes.Count(before, []byte("/FontFile2")))
	assert.Equal(t, 2, bytes.Count(rendered(t, f, "pdf"), []byte("/FontFile2")))
	assert.NotEmpty(t, rendered(t, f, "png"))
}

func TestCSVHasTheNumbersWithinTheXAxis(t *testing.T) {
	f := kernelWeight(t, KernelWeightOptions{NodeWeight: true}, Series{Label: "=A1", Folds: []Curve{
		{[]float64{0, 1, 2}, []float64{0.5, 0.4, 0.3}}, {[]float64{0, 1, 2}, []float64{0.5, 0.2, 0.1}},
	}})
	f.Plots[0].X.Max = 1.5
	assert.Equal(t, `line,quantity,training_step,mean,low,high
'=A1,Node-kernel weight 1 − α,0,0.5,0.5,0.5
'=A1,Node-kernel weight 1 − α,1,0.7,0.6,0.8
`, string(rendered(t, f, "csv")))
}

func TestBadRecordsAreRefused(t *testing.T) {
	failure := func(_ *Figure, err error) error { return err }
	ofFold := func(steps, values []float64) error {
		return failure(KernelWeight([]Series{{Label: "run", Folds: []Curve{{steps, values}}}}, KernelWeightOptions{}))
	}
	for message, err := range map[string]error{
		`series "run", fold 1: 2 steps for 1 values`: ofFold([]float64{1, 2}, []float64{1}),
		"step 1 comes after step 2":                  ofFold([]float64{2, 1}, []float64{1, 1}),
		"NaN is not a step":                          ofFold([]float64{math.NaN()}, []float64{1}),
		"no kernel weights":                          ofFold([]float64{1}, []float64{math.NaN()}),
		"at most 500":                                failure(KernelWeight(slices.Repeat([]Series{falling("")}, 501), KernelWeightOptions{})),
		"no panels":                                  failure(Curves("x")),
		"no points":                                  failure(PredictedAgainstTrue("y", nil, nil)),
		"1 X for 0 Y":                                failure(ROC([]Line{{X: []float64{1}}})),
		"(1, 2) has no place":                        failure(ROC([]Line{{X: []float64{1}, Y: []float64{2}}})),
		"the figure is empty":                        new(Figure).Write(io.Discard, "png"),
	} {
		assert.ErrorContains(t, err, message)
	}
}

func TestSave(t *testing.T) {
	f, dir := kernelWeight(t, KernelWeightOptions{}, falling("run")), t.TempDir()
	for format, start := range map[string]string{"PNG": "\x89PNG", "svg": "<?xml", "pdf": "%PDF-"} {
		path := filepath.Join(dir, "figure."+format)
		require.NoError(t, f.Save(path))
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.True(t, bytes.HasPrefix(content, []byte(start)), format)
		assert.True(t, bytes.Equal(content, rendered(t, f, format)), "%s differs between runs", format)
		if info, err := os.Stat(path); assert.NoError(t, err) && runtime.GOOS != "windows" {
			assert.EqualValues(t, 0o644, info.Mode())
		}
	}
	assert.ErrorContains(t, f.Save(filepath.Join(dir, "figure.jpg")), `figure.jpg: unknown figure format "jpg": use png, svg, pdf or csv`)
	assert.ErrorContains(t, f.Save(filepath.Join(dir, "missing", "figure.svg")), "figure.svg")
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, files, 3)
}

func BenchmarkKernelWeight(b *testing.B) {
	var s Series
	for fold := range 100 {
		s.Folds = append(s.Folds, ramp(300, float64(100+fold), 0.5, -1e-8*float64(fold)))
	}
	for _, format := range []string{"png", "svg", "pdf"} {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				rendered(b, kernelWeight(b, KernelWeightOptions{}, s), format)
			}
		})
	}
}
