package models_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// gradientCode returns the names in a file by which a gradient can be given: a
// new primitive, a function with its derivative, or an op of Gorgonia's.
func gradientCode(t *testing.T, path string) (found []string) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	require.NoError(t, err)
	for n := range ast.Preorder(file) {
		if name, ok := n.(*ast.Ident); ok && slices.Contains([]string{"Primitive", "Apply", "Map", "ApplyOp", "SymDiff", "DoDiff", "DiffWRT"}, name.Name) {
			found = append(found, name.Name)
		}
	}
	return found
}

func TestNoLayerOrModelImplementsAGradient(t *testing.T) {
	require.NotEmpty(t, gradientCode(t, "../layers/ops/sparse.go"), "the search finds gradients where they are")
	for _, pattern := range []string{"../layers/*.go", "*.go"} {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, paths)
		for _, path := range paths {
			if !strings.HasSuffix(path, "_test.go") {
				assert.Empty(t, gradientCode(t, path), path)
			}
		}
	}
}
