package cli_test

import (
	"encoding/xml"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestACommandReplacesOnlyItsOwnOutput(t *testing.T) {
	graphs, dir := example("graphs.graphml"), t.TempDir()
	run := trained(t, graphs)
	commands := []struct {
		args    []string
		formats []string
	}{
		{[]string{"predict", run, graphs}, []string{".csv"}},
		{[]string{"explain", run, graphs, "--graph", "net-01"}, []string{".csv", ".json", ".svg"}},
		{[]string{"inspect", graphs, "--graph", "net-01"}, []string{".csv", ".json", ".png"}},
		{[]string{"plot", run}, []string{".svg", ".pdf"}},
	}
	files, err := filepath.Glob(filepath.Join(run, "*.*"))
	require.NoError(t, err)
	files = append(files, fileWith(t, "train.csv", "id,smiles,prediction,error\na,C,1,0.1\n"), fileWith(t, "nodes.csv", "node,element\n0,C\n"))
	for _, command := range commands {
		for _, format := range command.formats {
			path := filepath.Join(dir, command.args[0]+format)
			require.NoError(t, os.WriteFile(path, nil, 0o600), "as mktemp leaves it")
			succeeds(t, slices.Concat(command.args, []string{"--out", path})...)
			files = append(files, path)
		}
	}
	svg := contentOf(t, dir, "plot.svg")
	files = append(files, fileWith(t, "edited.svg", strings.Replace(svg, "Liberation", "Noto", 1)))

	for _, command := range commands {
		for _, path := range files {
			before, args := contentOf(t, path), slices.Concat(command.args, []string{"--out", path})
			if strings.HasPrefix(filepath.Base(path), command.args[0]+".") {
				succeeds(t, args...)
			} else {
				assert.Contains(t, fails(t, args...), "not an output of cgt "+command.args[0])
			}
			assert.True(t, before == contentOf(t, path), args)
		}
	}

	_, err = png.Decode(strings.NewReader(contentOf(t, dir, "inspect.png")))
	assert.NoError(t, err, "the signature leaves a picture well formed")
	assert.NoError(t, xml.Unmarshal([]byte(svg), new(struct{})))
	assert.Regexp(t, `\nstartxref\n\d+\n%%EOF\n$`, contentOf(t, dir, "plot.pdf"))
}

func TestTheDataIsNeverReplaced(t *testing.T) {
	run, dir := trained(t, example("tables")), t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(example("tables"))))
	out := filepath.Join(dir, "predicted.csv")
	succeeds(t, "predict", run, dir, "--out", out)
	before := results(t, dir)
	for _, data := range []string{dir, out} {
		assert.Contains(t, fails(t, "predict", run, data, "--out", out), "part of the input")
	}
	assert.Contains(t, fails(t, "predict", run, dir, "--out", filepath.Join(dir, "nodes.csv")), "part of the input")
	assert.Equal(t, before, results(t, dir))
}

func TestAFailedPredictionLeavesTheEarlierOutput(t *testing.T) {
	table := "id,smiles,\"size, in words\",half\n"
	for i := range 20 {
		table += "x," + strings.Repeat("C", i+1) + []string{",small,a\n", ",\"large, very\",b\n"}[i/10]
	}
	data, out := fileWith(t, "table.csv", table), filepath.Join(t.TempDir(), "good.csv")
	run := trained(t, data, "--target", "half", "--target", "size, in words")
	succeeds(t, "predict", run, data, "--out", out)
	good := contentOf(t, out)
	assert.Contains(t, fails(t, "predict", run, data, "--out", out, "--smiles-column", "id"), "none of the 20 rows")
	assert.Contains(t, fails(t, "predict", run, fileWith(t, "empty.csv", "id,smiles\n"), "--out", out), "empty.csv")
	assert.Equal(t, good, contentOf(t, out))
}
