package experiment

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/cgt-go/cgt/internal/runfolder"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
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
	content, err := os.ReadFile(filepath.Join(dir, runfolder.Report))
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
			[]string{" -<i>no ", " @yes ", " =<script>", "Kernel weight α", "2 folds", "positive class", "with the cluster kernel made constant"}},
		"many classes without α": {600, func(i int) any { return fmt.Sprint("c", i%60) }, []string{"model=gin"}, 3,
			[]string{"12 classes, out of 60", "any other class", "7 commonest"}},
		"regression with seeds": {40, func(i int) any { return float64(i) / 7 }, []string{"seeds=2"}, 4,
			[]string{"2 seeds", "largest errors", "lower is better"}},
		"missing and equal labels": {60, func(i int) any {
			return []any{i % 2, map[int]any{0: 0, 1: 1}[i], map[bool]any{true: 1, false: 0}[i == 0]}
		}, []string{"folds=3", "only_folds=2"}, 4,
			[]string{"y.1", "undefined", "no ROC curve", "one split"}},
	} {
		t.Run(name, func(t *testing.T) {
			s, err := Train(t.Context(), labelledPaths(t, c.graphs, c.label, c.settings...), Options{Out: t.TempDir(), Threads: 1})
			require.NoError(t, err)
			text, pictures := shownInReport(t, s.Dir)
			assert.Equal(t, c.pictures, pictures)
			for _, want := range append(c.shows, s.Mean.String(), s.Baseline.String(), s.Reliance(), "cgt train --config", "batch_size", "the most graphs in a batch") {
				assert.Contains(t, text, want)
			}
		})
	}
}

func TestFailedReportKeepsTheModel(t *testing.T) {
	request, dir := labelledPaths(t, 30, func(i int) any { return i % 2 }), t.TempDir()
	obstacle := filepath.Join(dir, runfolder.Report)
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
