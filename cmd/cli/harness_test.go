package cli_test

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/cmd/cli"
	"github.com/cgt-go/cgt/internal/testenv"
)

// asCommand makes the test binary act as cgt, for tests that need a process.
const asCommand = "CGT_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		cli.Main()
	}
	os.Exit(m.Run())
}

var exampleData = filepath.Join(testenv.Root(), "examples", "data")

func example(name string) string { return filepath.Join(exampleData, name) }

type output struct {
	status   int
	out, log string
}

func cgt(t *testing.T, args ...string) output {
	var out, log strings.Builder
	status := cli.Run(t.Context(), args, &out, &log)
	return output{status, out.String(), log.String()}
}

func succeeds(t *testing.T, args ...string) output {
	t.Helper()
	o := cgt(t, args...)
	require.Zero(t, o.status, o.log)
	return o
}

// fails returns the message, which must be the last line and no stack trace.
func fails(t *testing.T, args ...string) string {
	t.Helper()
	o := cgt(t, args...)
	require.NotZero(t, o.status, o.out)
	require.Regexp(t, `(?m)^cgt: .*\n\z`, o.log)
	return o.log
}

// trained runs a short training, and returns its folder.
func trained(t *testing.T, args ...string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "run")
	succeeds(t, append([]string{"train", "--out", dir, "--epochs", "3", "--set", "width=8"}, args...)...)
	return dir
}

func contentOf(t *testing.T, path ...string) string {
	content, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(content)
}

func fileWith(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

// records returns the rows of a CSV text, by their column names.
func records(t *testing.T, text string) (all []map[string]string) {
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	for _, row := range rows[1:] {
		record := map[string]string{}
		for i, cell := range row {
			record[rows[0][i]] = cell
		}
		all = append(all, record)
	}
	return all
}

// results returns the names of a folder's files, with all that must repeat exactly.
func results(t *testing.T, dir string) map[string]string {
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		if files[entry.Name()] = ""; !entry.IsDir() && entry.Name() != "report.html" {
			files[entry.Name()] = regexp.MustCompile(`"train_epoch_seconds".*`).ReplaceAllString(contentOf(t, dir, entry.Name()), "")
		}
	}
	return files
}
