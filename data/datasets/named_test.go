package datasets_test

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
	"github.com/cgt-go/cgt/data/internal/readtest"
)

// useServer gives the test an empty cache, no $CGT_DATA, and a local server in
// place of the network. It returns the count of requests.
func useServer(t *testing.T, handle http.HandlerFunc) *atomic.Int32 {
	requests := new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handle(w, r)
	}))
	t.Cleanup(server.Close)
	t.Setenv("CGT_MIRROR", server.URL)
	t.Setenv("CGT_DATA", "")
	cache := t.TempDir()
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, cache)
	}
	return requests
}

func serveMirror(t *testing.T, files readtest.Files) *atomic.Int32 {
	return useServer(t, http.FileServer(http.Dir(files.Dir(t))).ServeHTTP)
}

// mutagLike has MUTAG's name and number of graphs. Fold k holds 18 graphs from 18k.
func mutagLike(t *testing.T) (archive, folds readtest.Files) {
	var indicator string
	folds = readtest.Files{}
	for i := range 188 {
		indicator += fmt.Sprintln(i + 1)
		if i < 180 {
			folds[fmt.Sprintf("folds/MUTAG/10fold_idx/test_idx-%d.txt", i/18+1)] += fmt.Sprintln(i)
		}
	}
	files := readtest.Files{"MUTAG_A.txt": "1, 189\n189, 1\n", "MUTAG_graph_indicator.txt": indicator + "1\n", "MUTAG_graph_labels.txt": strings.Repeat("1\n", 188)}
	return readtest.Files{"tu/MUTAG.zip": files.Zip(t)}, folds
}

func TestANameIsDownloadedOnceWithItsFolds(t *testing.T) {
	archive, folds := mutagLike(t)
	requests := serveMirror(t, archive.With(folds))
	for _, name := range []string{"mutag", "MUTAG"} {
		d, err := datasets.Load(t.Context(), name, data.Options{})
		require.NoError(t, err)
		assert.Equal(t, "MUTAG", d.Name)
		assert.Empty(t, d.Warnings)
		require.Len(t, d.TestFolds, 10)
		assert.Equal(t, []int{162, 163}, d.TestFolds[9][:2])
		assert.EqualValues(t, 11, requests.Load())
	}
}

func TestMissingFoldsAreAWarning(t *testing.T) {
	archive, _ := mutagLike(t)
	requests := serveMirror(t, archive)
	for _, c := range []struct {
		dataFolder, cause string
		requests          int
	}{{archive.Dir(t), "in $CGT_DATA", 0}, {"", "404", 2}} {
		t.Setenv("CGT_DATA", c.dataFolder)
		d, err := datasets.Load(t.Context(), "MUTAG", data.Options{})
		require.NoError(t, err)
		assert.Nil(t, d.TestFolds)
		require.Len(t, d.Warnings, 1)
		assert.Regexp(t, "published folds of MUTAG were not found", d.Warnings[0])
		assert.Contains(t, d.Warnings[0], c.cause)
		assert.EqualValues(t, c.requests, requests.Load())
	}
}

func TestDamagedFoldsAreAnError(t *testing.T) {
	serveMirror(t, nil)
	archive, folds := mutagLike(t)
	for text, want := range map[string]string{
		"18\n188\n": `test_idx-2.txt:2: "188" is not a graph's number from 0 to 187`,
		"0\n":       "test_idx-2.txt:1: graph 0 is tested twice",
		"18\n":      "test_idx-2.txt: lists 1 graphs, where a fold has 18",
	} {
		t.Setenv("CGT_DATA", archive.With(folds).With(readtest.Files{"folds/MUTAG/10fold_idx/test_idx-2.txt": text}).Dir(t))
		_, err := datasets.Load(t.Context(), "MUTAG", data.Options{})
		assert.ErrorContains(t, err, want)
	}
}

func TestAFailedDownloadLeavesNothingInTheCache(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, c := range []struct {
		want   string
		handle http.HandlerFunc
	}{
		{"404 Not Found", http.NotFound},
		{"the server sent something else", func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, "<html>Sign in</html>") }},
		{"unexpected EOF", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "100") }},
		{"context canceled", func(_ http.ResponseWriter, r *http.Request) { cancel(); <-r.Context().Done() }},
	} {
		useServer(t, c.handle)
		_, err := datasets.Load(ctx, "Toy", data.Options{})
		assert.ErrorContains(t, err, "Toy is not a file")
		assert.ErrorContains(t, err, c.want)
		cache, err := os.UserCacheDir()
		require.NoError(t, err)
		left, err := os.ReadDir(filepath.Join(cache, "cgt", "tu"))
		require.NoError(t, err)
		assert.Empty(t, left)
	}
}

func TestOnlyNamesGoToTheNetwork(t *testing.T) {
	requests := serveMirror(t, nil)
	t.Chdir(readtest.Files{"DD/T_A.txt": "", "DD/T_graph_indicator.txt": "1", "DD/T_graph_labels.txt": "1"}.Dir(t))
	d, err := datasets.Load(t.Context(), "DD", data.Options{})
	require.NoError(t, err)
	assert.Equal(t, "T", d.Name, "a path wins over a name")

	for _, path := range []string{"MUTAG.zip", "./MUTAG", "tu/MUTAG", "my graphs"} {
		_, err := datasets.Load(t.Context(), path, data.Options{})
		assert.ErrorIs(t, err, fs.ErrNotExist)
		assert.ErrorContains(t, err, path)
	}
	_, err = datasets.Load(t.Context(), "ZINC", data.Options{})
	assert.ErrorContains(t, err, "tu/ZINC12k.zip and zinc/zinc12k.csv")
	_, err = datasets.Load(t.Context(), "ogbg-ppa", data.Options{})
	assert.ErrorContains(t, err, "the OGB names are")
	assert.Zero(t, requests.Load())
}

func TestZINCNeedsASplitForEachGraph(t *testing.T) {
	serveMirror(t, nil)
	for table, want := range map[string]string{
		"split\ntrain\ntest\n": "zinc12k.csv: 2 rows for 3 graphs",
		"split\ntrain\ndev\n":  `zinc12k.csv:3: the split "dev"`,
		"smiles\nC\n":          `zinc12k.csv:1: no column "split"`,
	} {
		t.Setenv("CGT_DATA", readtest.Files{"tu/ZINC12k.zip": untidyTU.Zip(t), "zinc/zinc12k.csv": table}.Dir(t))
		_, err := datasets.Load(t.Context(), "ZINC", data.Options{})
		assert.ErrorContains(t, err, want)
	}
}
