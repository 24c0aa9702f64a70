package docs_test

import (
	"go/ast"
	"go/build"
	"go/doc"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/internal/testenv"
)

func TestEveryPublicPackageHasADocCommentAndARunnableExample(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-find", "-f", "{{if .GoFiles}}{{.ImportPath}} {{.Dir}}{{end}}", "./...")
	list.Dir = testenv.Root()
	lines, err := list.Output()
	require.NoError(t, err)
	require.Contains(t, string(lines), "/layers ")

	for line := range strings.Lines(string(lines)) {
		path, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		if slices.Contains(strings.Split(path, "/"), "internal") {
			continue
		}
		pkg, err := build.ImportDir(dir, 0)
		require.NoError(t, err)
		assert.NotEmpty(t, pkg.Doc, "%s has no doc comment", path)
		if !pkg.IsCommand() {
			assert.True(t, hasRunnableExample(t, pkg), "%s has no Example with an Output comment", path)
		}
	}
}

func TestAProgramThatOnlyPredictsLinksNoReader(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "./models", "./layers", "./data/smiles")
	list.Dir = testenv.Root()
	lines, err := list.Output()
	require.NoError(t, err)
	require.Contains(t, string(lines), "gorgonia.org/gorgonia\n")

	unwanted := regexp.MustCompile(`(?m)^(net/http|crypto/tls|archive/zip|encoding/xml|.*(parquet-go|excelize).*)$`)
	assert.Empty(t, unwanted.FindAllString(string(lines), -1))
}

func hasRunnableExample(t *testing.T, pkg *build.Package) bool {
	var files []*ast.File
	positions := token.NewFileSet()
	for _, name := range slices.Concat(pkg.TestGoFiles, pkg.XTestGoFiles) {
		file, err := parser.ParseFile(positions, filepath.Join(pkg.Dir, name), nil, parser.ParseComments)
		require.NoError(t, err)
		files = append(files, file)
	}
	return slices.ContainsFunc(doc.Examples(files...), func(e *doc.Example) bool { return e.Output != "" })
}
