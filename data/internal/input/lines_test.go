package input_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/readtest"
)

func readAll(t *testing.T, name, text string) (all []string, err error) {
	err = input.EachLine(readtest.File(t, name, text), 1<<20, func(at column.Place, line []byte) error {
		all = append(all, fmt.Sprintf("%d %s", at.Line, line))
		return nil
	})
	return all, err
}

func TestLineEnds(t *testing.T) {
	// The lengths put a CR LF on both sides of the end of a read.
	for length := 4090; length < 4100; length++ {
		long := strings.Repeat("x", length)
		all, err := readAll(t, "f", long+"\r\na\rb\n\n\r\rc")
		require.NoError(t, err)
		assert.Equal(t, []string{"1 " + long, "2 a", "3 b", "7 c"}, all)
	}
}

func TestLongLineIsRefused(t *testing.T) {
	all, err := readAll(t, "f", "a\n"+strings.Repeat("x", 1<<20+1))
	assert.Equal(t, []string{"1 a"}, all)
	assert.ErrorContains(t, err, "f:2: the line is longer than the limit of 1 MiB")
}

func TestCutFileGivesNoPartialLine(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte("whole\npart"))
	require.NoError(t, err)
	require.NoError(t, w.Flush())
	all, err := readAll(t, "f.gz", packed.String())
	assert.Equal(t, []string{"1 whole"}, all)
	assert.ErrorContains(t, err, "f.gz:2: the file is truncated")
}
