package experiment

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/metric"
)

// labelledPaths returns a request to train briefly on paths with the given labels.
func labelledPaths(t *testing.T, graphs int, label func(graph int) any, settings ...string) Request {
	var lines []byte
	for i := range graphs {
		line, err := json.Marshal(map[string]any{
			"id": fmt.Sprintf("=<script>%d", i), "y": label(i), "x": []int{i % 5, i % 3, 1}, "edge_index": [][]int{{0, 1, 1, 2}, {1, 0, 2, 1}},
		})
		require.NoError(t, err)
		lines = append(append(lines, line...), '\n')
	}
	path := filepath.Join(t.TempDir(), "paths.jsonl")
	require.NoError(t, os.WriteFile(path, lines, 0o666))
	return Request{Data: path, Settings: append([]string{"epochs=2", "width=4", "heads=1", "blocks=1", "clusters=2"}, settings...)}
}

// shownInReport returns the text of a report and its number of pictures. It
// fails if the page has a tag that a label made, or needs anything from outside.
func shownInReport(t *testing.T, dir string) (text string, pictures int) {
	content, err := os.ReadFile(filepath.Join(dir, reportFile))
	require.NoError(t, err)
	assert.Less(t, len(content), 400_000)
	document, err := html.Parse(strings.NewReader(string(content)))
	require.NoError(t, err)
	for node := range document.Descendants() {
		if node.Type == html.TextNode {
			text += node.Data + " "
			continue
		}
		assert.NotContains(t, []string{"script", "i", "link", "a"}, node.Data)
		for _, attribute := range node.Attr {
			if attribute.Key == "src" {
				assert.True(t, strings.HasPrefix(attribute.Val, "data:image/"))
				pictures++
			}
		}
	}
	return text, pictures
}

func TestReportOfEachKindOfRun(t *testing.T) {
	for name, c := range map[string]struct {
		graphs   int
		label    func(int) any
		settings []string
		pictures int
		shows    []string
	}{
		"binary": {60, func(i int) any { return []string{"-<i>no", "@yes"}[i%2] }, []string{"folds=2"}, 4,
			[]string{" -<i>no ", " @yes ", " =<script>", "Kernel weight α", "2 folds", "positive class"}},
		"many classes without α": {600, func(i int) any { return fmt.Sprint("c", i%60) }, []string{"model=gin"}, 3,
			[]string{"12 classes, out of 60", "any other class", "7 commonest"}},
		"regression with seeds": {40, func(i int) any { return float64(i) / 7 }, []string{"seeds=2"}, 4,
			[]string{"2 seeds", "largest errors", "lower is better"}},
		"missing and equal labels": {60, func(i int) any {
			return []any{i % 2, map[int]any{0: 0, 1: 1}[i], map[bool]any{true: 1, false: 0}[i == 0]}
		}, []string{"folds=3", "only_folds=2"}, 4,
			[]string{"y.1", "undefined", "no ROC curve"}},
	} {
		t.Run(name, func(t *testing.T) {
			s, err := Train(t.Context(), labelledPaths(t, c.graphs, c.label, c.settings...), Options{Out: t.TempDir(), Threads: 1})
			require.NoError(t, err)
			text, pictures := shownInReport(t, s.Dir)
			assert.Equal(t, c.pictures, pictures)
			for _, want := range append(c.shows, s.Mean.String(), s.Baseline.String(), "cgt train --config", "batch_size") {
				assert.Contains(t, text, want)
			}

			// predictions.csv, read back, gives the score that training found.
			m, err := models.Load(s.Dir)
			require.NoError(t, err)
			held, err := readHeldOut(filepath.Join(s.Dir, predictionsFile), m.Blueprint().Task)
			require.NoError(t, err)
			if len(s.Runs) == 1 {
				assert.InDelta(t, float64(s.Mean), s.Metric.Score(held.tally), 1e-5)
			}
		})
	}
}

func TestFailedReportKeepsTheModel(t *testing.T) {
	request, dir := labelledPaths(t, 30, func(i int) any { return i % 2 }), t.TempDir()
	obstacle := filepath.Join(dir, reportFile)
	s, err := Train(t.Context(), request, Options{Out: dir, Started: func(string, *train.Data) { require.NoError(t, os.Mkdir(obstacle, 0o777)) }})
	require.ErrorContains(t, err, "drawing failed")
	assert.True(t, s.Mean.Defined())
	_, err = models.Load(dir)
	require.NoError(t, err)

	require.NoError(t, os.Remove(obstacle))
	_, err = Train(t.Context(), Request{}, Options{Out: dir, Resume: true})
	require.NoError(t, err)
	assert.FileExists(t, obstacle)
}

func TestReportedMistakesAndConfusion(t *testing.T) {
	task := models.Task{Targets: []models.Target{{Name: "y", Classes: []string{"-", "b"}}}}
	held := &heldOut{task: task, tally: train.NewTally(task)}
	for _, row := range []string{
		"twin,b,0.4,0.6,'-,0,1", "twin,b,0.1,0.9,'-,0,1", "right,b,0.2,0.8,b,0,1", "unlabelled,b,0,1,,0,1",
		"twin,b,0.3,0.7,'-,1,1", "twin,'-,0.8,0.2,'-,1,1", "right,b,0.2,0.8,b,1,1", "unlabelled,b,0,1,,1,1",
	} {
		require.NoError(t, held.add(strings.Split(row, ",")))
	}
	assert.Equal(t, []mistake{{"twin", "y", "0", "1", "-", "b", 0.1}, {"twin", "y", "1", "1", "-", "b", 0.3}}, held.worstMistakes())
	assert.Equal(t, []confusionRow{
		{"-", []confusionCell{{1, 0.5}, {3, math.Sqrt(0.75)}}}, {"b", []confusionCell{{0, 0}, {2, 1}}},
	}, newConfusion(held.tally[0], task.Targets[0].Classes).Rows)
	lines, _ := rocCurves(held.tally[0], task.Targets[0].Classes)
	assert.Equal(t, "“b”: AUC 0.750", lines[0].Label)
}

func TestReportStaysSmallForManyGraphs(t *testing.T) {
	for _, classes := range [][]string{nil, {"a", "b"}} {
		target := metric.Target{Classes: len(classes)}
		for i := range 50_000 {
			p := (1 + math.Sin(float64(i))) / 2
			if classes == nil {
				target.Truth, target.Predicted = append(target.Truth, p+math.Sin(float64(i*i))/9), append(target.Predicted, p)
			} else {
				target.Truth, target.Predicted = append(target.Truth, float64(i%2)), append(target.Predicted, 1-p, p)
			}
		}
		r, err := reportTarget(models.Task{Targets: []models.Target{{Name: "y", Classes: classes}}}, train.Tally{target}, 0)
		require.NoError(t, err)
		assert.Less(t, len(r.Pictures[0].Source), 250_000)
	}
}
