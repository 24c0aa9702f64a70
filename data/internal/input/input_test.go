package input_test

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/readtest"
)

func TestExt(t *testing.T) {
	for path, want := range map[string]string{"a.CSV": ".csv", "a.b.jsonl.GZ": ".jsonl", "a.gz": "", "dir.d/a": ""} {
		assert.Equal(t, want, input.Ext(path), path)
	}
}

func TestOpenGivesUTF8(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"plain", "aé", "aé"},
		{"empty", "", ""},
		{"marked", "\xef\xbb\xbfaé", "aé"},
		{"little-endian", "\xff\xfea\x00\xe9\x00", "aé"},
		{"big-endian", "\xfe\xff\x00a\x00\xe9", "aé"},
		{"latin-1 stays", "a\xe9", "a\xe9"},
		{"packed.GZ", readtest.Gzip(t, "\xef\xbb\xbfaé"), "aé"},
	} {
		file, err := input.Open(readtest.File(t, c.name, c.content))
		require.NoError(t, err)
		text, err := io.ReadAll(file)
		require.NoError(t, err)
		assert.Equal(t, c.want, string(text), c.name)
		assert.NoError(t, file.Close())
	}
	_, err := input.Open(readtest.File(t, "a.csv.gz", "this is plain text"))
	assert.ErrorContains(t, err, "a.csv.gz: not a gzip file")
}

func openFolder(t *testing.T, path string) *input.Folder {
	folder, err := input.OpenFolder(path)
	require.NoError(t, err)
	t.Cleanup(func() { folder.Close() })
	return folder
}

func TestFolderAndArchiveAreAlike(t *testing.T) {
	files := readtest.Files{"set//X_A.TXT.gz": readtest.Gzip(t, "1"), "__MACOSX/set/._X_A.txt": "", ".git/Y_A.txt": "", "a/b/c/d/e/Z_A.txt": ""}
	for _, path := range []string{files.Dir(t), readtest.File(t, "x.zip", files.Zip(t))} {
		folder := openFolder(t, path)
		assert.Equal(t, []string{"set/X"}, folder.Stems("_A.txt"))
		text, where, err := folder.Open("set/X_A.txt")
		require.NoError(t, err)
		content, err := io.ReadAll(text)
		require.NoError(t, err)
		assert.Equal(t, "1", string(content))
		assert.Equal(t, filepath.Join(path, "set", "X_A.TXT.gz"), where)
		assert.NoError(t, text.Close())
		_, _, err = folder.Open("set/Y_A.txt")
		assert.ErrorIs(t, err, fs.ErrNotExist)
	}
}

func TestAnEntryPastTheLimitIsRefusedUnread(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "big", Method: zip.Deflate, UncompressedSize64: uint64(input.MaxUnpackedBytes) + 1})
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	_, _, err = openFolder(t, readtest.File(t, "x.zip", packed.String())).Open("big")
	assert.ErrorContains(t, err, "big: unpacks to more than the limit of 4 GiB")
}

func readNumbers(t *testing.T, ctx context.Context, name, content string) (columns []graph.Column, err error) {
	err = openFolder(t, readtest.Files{name: content}.Dir(t)).Each(ctx, "t", func(row *input.Rows) { columns = row.AppendNumbers(columns) })
	return columns, err
}

func TestRowsAsPeopleSaveThem(t *testing.T) {
	want := []graph.Column{{Numbers: []float64{1.5, -3}}, {Numbers: []float64{2, 40}}}
	for _, text := range []string{
		"1.5,2\n-3,40\n", " 1.5 ,  2 \r\n\r\n-3, 4e1", "1.5, 2\r-3, +40\r", "1,5;2\n;\n-3;40\n", "1,5\t2\n-3\t40\n",
		"1.5,\t2\n-3,\t40\n", "1.5  2\n\f\n\u00a0\n-3 40\n", "1.5,2,\n-3,40,\n", "\t1.5,2\t\n-3,40\n", `"1.5","2"` + "\n" + `"-3","40"`, "\ufeff1.5,2\n,\n-3,40\n\n",
	} {
		got, err := readNumbers(t, t.Context(), "t", text)
		require.NoError(t, err, "%q", text)
		assert.Equal(t, want, got, "%q", text)
	}
}

func TestRowsNameTheLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"1,2\r\n\r\n3\r\n":           "t:3: 1 values, where earlier lines have 2",
		"1\nnan\n":                   `t:2: "nan" is not a finite number`,
		strings.Repeat("1,", 60_000): "t:1: more than the limit of 20000 values",
		"0,25\n1,05\n":               `t:2: "1,05" looks like one number with a decimal comma`,
		"1e999":                      `t:1: "1e999" is not a finite number`,
		"0x1p4":                      `t:1: "0x1p4" is not a finite number`,
		",1\n":                       `t:1: "" is not a finite number`,
		"1.234,5;2\n":                `t:1: "1.234,5" is not a finite number`,
		"My data\n1,2\n3,4":          `t:1: "My" is not a finite number`,
		"1\n" + strings.Repeat("1", input.MaxRowBytes+1): "t:2: the line is longer than the limit of 1 MiB",
	} {
		_, err := readNumbers(t, t.Context(), "t", text)
		assert.ErrorContains(t, err, want)
	}
}

func TestEveryTruncationOfAGzipFileIsAnError(t *testing.T) {
	packed := readtest.Gzip(t, "10,20\n30,40\n")
	for size := range len(packed) {
		_, err := readNumbers(t, t.Context(), "t.gz", packed[:size])
		require.Error(t, err)
		assert.Regexp(t, "truncated|not a gzip file", err.Error())
	}
}

func TestRowsStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := readNumbers(t, ctx, "t", "1\n")
	assert.ErrorIs(t, err, context.Canceled)
}
