package lines

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data/internal/input/inputtest"
)

func readAll(t *testing.T, name, text string) ([]string, error) {
	r, err := Open(inputtest.File(t, name, text), 1<<20)
	require.NoError(t, err)
	defer r.Close()
	var all []string
	for line, ok := r.Peek(0); ok; line, ok = r.Peek(0) {
		all = append(all, line)
		r.Skip(1)
	}
	return all, r.Err()
}

func TestLineEnds(t *testing.T) {
	// The lengths put a CR LF on both sides of the end of a read.
	for length := 4090; length < 4100; length++ {
		long := strings.Repeat("x", length)
		all, err := readAll(t, "f", long+"\r\na\rb\n\n\r\rc")
		require.NoError(t, err)
		assert.Equal(t, []string{long, "a", "b", "", "", "", "c"}, all)
	}
}

func TestLongLineIsRefused(t *testing.T) {
	all, err := readAll(t, "f", "a\n"+strings.Repeat("x", 1<<20+1))
	assert.Equal(t, []string{"a"}, all)
	assert.ErrorContains(t, err, "f:2: the line is longer than the limit of 1 MiB")
}

func TestCutFileGivesNoPartialLine(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte("whole\npart"))
	require.NoError(t, err)
	require.NoError(t, w.Flush())
	all, err := readAll(t, "f.gz", packed.String())
	assert.Equal(t, []string{"whole"}, all)
	assert.ErrorContains(t, err, "f.gz:2: the file is truncated")
}
