package docs_test

import (
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/internal/testenv"
	"github.com/cgt-go/cgt/models"
)

// outsideModule is a folder with a module that depends on this checkout.
type outsideModule struct {
	*testing.T
	dir string
}

// newOutsideModule copies our requirements in place of go mod tidy, which would
// need the network for the tests of our dependencies.
func newOutsideModule(t *testing.T, name string) outsideModule {
	const cgt = "github.com/cgt-go/cgt"
	m := outsideModule{t, t.TempDir()}
	for _, file := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(testenv.Root(), file))
		require.NoError(t, err)
		m.write(file, string(text))
	}
	m.run("go", "mod", "edit", "-module="+name, "-require="+cgt+"@v0.0.0", "-replace="+cgt+"="+testenv.Root())
	return m
}

func (m outsideModule) write(name, text string) {
	require.NoError(m, os.WriteFile(filepath.Join(m.dir, name), []byte(text), 0o644))
}

func (m outsideModule) read(name string) string {
	text, err := os.ReadFile(filepath.Join(m.dir, name))
	require.NoError(m, err)
	return string(text)
}

func (m outsideModule) run(args ...string) string {
	command := exec.CommandContext(m.Context(), args[0], args[1:]...)
	// Vetting would analyse every dependency, which takes longer than all the rest.
	command.Dir, command.Env = m.dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off", "GOFLAGS="+os.Getenv("GOFLAGS")+" -buildvcs=false -vet=off -ldflags=-w")
	output, err := command.CombinedOutput()
	require.NoError(m, err, "%s\n%s", args, output)
	return string(output)
}

func TestTheExtendingPageWorksFromAnotherModule(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	page, err := os.ReadFile("extending.md")
	require.NoError(t, err)
	blocks := func(language string) [][]string {
		return regexp.MustCompile(fmt.Sprintf("(?s)```%s\n(.*?)```", language)).FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r", ""), -1)
	}

	m := newOutsideModule(t, "mycgt")
	for _, block := range blocks("go") {
		name, code, _ := strings.Cut(strings.TrimPrefix(block[1], "// "), "\n")
		formatted, err := format.Source([]byte(code))
		require.NoError(t, err, name)
		assert.Equal(t, string(formatted), code, name)
		m.write(name, code)
	}
	layer := m.read("blend.go")
	assert.LessOrEqual(t, strings.Count(layer, "\n"), 30)
	assert.NotRegexp(t, `Gradient|\.Map\(|\.Apply\(`, layer)

	var output strings.Builder
	for _, block := range blocks("sh") {
		for line := range strings.Lines(block[1]) {
			output.WriteString(m.run(strings.Fields(line)...))
		}
	}
	assert.Regexp(t, `(?m)^ok\s+mycgt\s+\S+$`, output.String(), "the page's own tests ran")
	assert.Regexp(t, `(?m)^blend +attention.*\n +sharpness=0.1: .*\ncgt-geometric `, output.String())

	assert.Contains(t, m.read("runs/blend/config.yaml"), "\nsharpness: 0.05 ")
	epochs := strings.Fields(m.read("runs/blend/metrics.csv"))
	require.Len(t, epochs, 1+3)
	require.True(t, strings.HasSuffix(epochs[0], "/share"), epochs[0])
	share := func(epoch int) string { return epochs[epoch][strings.LastIndex(epochs[epoch], ","):] }
	assert.NotEqual(t, share(1), share(3), "the share is learned")
	assert.Contains(t, m.read("runs/uphill/model.safetensors"), "stem/layer1/weight", "the stem is a GCN")
	assert.Contains(t, m.read("share.svg"), "<svg")
	assert.Contains(t, m.read("alpha.svg"), "<svg")
	assert.Equal(t, 1+402, strings.Count(m.read("predictions.csv"), "\n"))

	focal, err := models.Load(filepath.Join(m.dir, "runs", "focal"))
	require.NoError(t, err, "this program has no focal loss")
	assert.Equal(t, "focal", focal.Blueprint().Config.Loss)

	_, err = models.Load(filepath.Join(m.dir, "runs", "blend", "model.safetensors"))
	assert.ErrorContains(t, err, `there is no model "blend" in this program`)
}
