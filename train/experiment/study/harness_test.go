package study

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train/experiment"
	"github.com/stretchr/testify/require"
)

// small is the start of a study whose jobs take milliseconds.
const small = "preset: paper\nwidth: 4\nclusters: 3\nrwse: 2\nepochs: 2\nfigures: []\n"

// chains returns 60 graphs as JSON lines, whose one feature hints at the label.
// relabel gives the label that is written for a graph of the given part.
func chains(scale float64, relabel func(part string, label int) int) string {
	var lines strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 60 {
		label, part := i%2, []string{"train", "validation", "test"}[i/20]
		var features []string
		for range 5 {
			features = append(features, fmt.Sprintf("[%g]", scale*(float64(label)+random.NormFloat64())))
		}
		fmt.Fprintf(&lines, `{"y":%d,"split":%q,"edge_index":[[0,1,2,3],[1,2,3,4]],"node_feat":[%s]}`+"\n", relabel(part, label), part, strings.Join(features, ","))
	}
	return lines.String()
}

func asLabelled(_ string, label int) int { return label }

// bench is a folder with the dataset a.jsonl, in which studies are run.
type bench struct {
	*testing.T
	dir string
}

func newBench(t *testing.T) bench {
	b := bench{t, t.TempDir()}
	b.write("a.jsonl", chains(1, asLabelled))
	return b
}

func (b bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b bench) write(name, content string) {
	require.NoError(b, os.WriteFile(b.path(name), []byte(content), 0o644))
}

func (b bench) read(name string) string {
	content, err := os.ReadFile(b.path(name))
	require.NoError(b, err)
	return string(content)
}

func (b bench) glob(pattern string) []string {
	files, err := filepath.Glob(b.path(pattern))
	require.NoError(b, err)
	return files
}

func (b bench) open(text string) *Study {
	b.write("study.yaml", text)
	s, err := Open(b.path("study.yaml"))
	require.NoError(b, err)
	return s
}

// run returns the results, and the jobs that it took in their order.
func (b bench) run(text string, o Options) (r *Results, ended []string) {
	if o.Out == "" {
		o.Out = b.path("out")
	}
	o.Progress = func(p experiment.Progress) {
		if p.Ended {
			ended = append(ended, p.Job)
		}
	}
	r, err := b.open(text).Run(b.Context(), o)
	require.NoError(b, err)
	return r, ended
}

func (b bench) plan(text string, o Options) *plan {
	p, err := b.open(text).planned(b.Context(), o)
	require.NoError(b, err)
	return p
}

// planned returns the plan that Run makes.
func (s *Study) planned(ctx context.Context, o Options) (*plan, error) {
	return s.plan(ctx, o, models.FormatVersion, map[string]*data.Dataset{})
}
