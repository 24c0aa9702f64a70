package whole_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/internal/whole"
)

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	path, failure := filepath.Join(dir, "file"), errors.New("midway")
	require.NoError(t, whole.Write(path, []byte("old")))
	assert.ErrorIs(t, whole.Stream(path, func(w io.Writer) error {
		w.Write(make([]byte, 1<<20))
		return failure
	}), failure)

	content, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(dir)
	assert.Equal(t, "old", string(content))
	assert.Len(t, entries, 1)
}

func TestErrorsNameTheFileThatWasMeant(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "missing", "file")
	err := whole.Write(path, nil)
	assert.ErrorIs(t, err, os.ErrNotExist)
	assert.ErrorContains(t, err, "writing "+path+": ")
	assert.ErrorContains(t, whole.Write(dir, nil), "not a plain file")
}

func TestSweepRemovesOnlyPartialFiles(t *testing.T) {
	dir := t.TempDir()
	mine := filepath.Join(dir, ".partial-notes")
	require.NoError(t, whole.Write(mine, nil))
	require.NoError(t, whole.Write(filepath.Join(dir, ".partial-123"), nil))
	whole.Sweep(dir)
	left, _ := filepath.Glob(filepath.Join(dir, "*"))
	assert.Equal(t, []string{mine}, left)
}
