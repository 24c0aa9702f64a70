package table

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cgt-go/cgt/data/internal/readtest"
)

// read returns the header and rows, with each bad row as its error.
func read(t *testing.T, text string) [][]string {
	t.Helper()
	table, err := Open(readtest.File(t, "t.csv", text))
	require.NoError(t, err)
	require.NoError(t, table.SetHeader(table.FirstFull()))
	rows := [][]string{table.Columns}
	require.NoError(t, table.Each(func(row Row) error {
		if row.Err != nil {
			rows = append(rows, []string{strings.TrimPrefix(row.Err.Error(), table.Path)})
		} else {
			rows = append(rows, row.Cells[:len(table.Columns)])
		}
		return nil
	}))
	return rows
}

func TestSavedFormsReadAlike(t *testing.T) {
	want := [][]string{{"id", "x", "note"}, {"a", "1,5", ""}, {"b", "2", "two words"}}
	for name, text := range map[string]string{
		"commas":              "id,x,note\na,\"1,5\",\nb,2,two words\n",
		"semicolons":          "id;x;note\r\na;1,5;\r\nb;2;two words",
		"tabs and CR":         "id\tx\tnote\ra\t1,5\t\rb\t2\t\"two words\"\r",
		"pipes and a BOM":     "\ufeffid|x|note\na|1,5|\nb|2|two words\n",
		"padding":             " id , x , note \n a , \"1,5\", \n\"b\",2, \" two words \"\n",
		"blank rows":          "\n;;\nid;x;note\n\na;1,5;\n ; ; \nb;2;two words\n;;\n",
		"titles":              "Results, final\nMay;;\n\nid;x;note\na;1,5;\nb;2;two words\n",
		"Excel's first line":  "sep=;\nid;x;note\na;1,5;\nb;2;two words\n",
		"trailing separators": "id;x;note\na;1,5;;\nb;2;two words;\n",
		"empty columns":       "id;x;note;;\na;1,5;;;\nb;2;two words;;\n",
		"repeated header":     "id;x;note\na;1,5;\nid;x;note\nb;2;two words\n",
	} {
		assert.Equal(t, want, read(t, text), name)
	}
}

func TestAQuotedCellMaySpanLinesThatLookLikeRows(t *testing.T) {
	assert.Equal(t, [][]string{{"a", "b", "c"}, {"1", "two\n\nlines", `5" disk`}, {"2", "x", "made as\n3,y,old"}, {`:7: 2 cells for 3 columns in "4,z": write a separator for each empty cell`}},
		read(t, "a,b,c\n1,\"two\n\nlines\",\"5\"\" disk\"\n2,x,\"made as\r\n3,y,old\"\n4,z\n"))
}

func TestAStrayQuoteSpoilsOneRow(t *testing.T) {
	for _, row := range []string{`1,5" disk,1`, `1,"x" ,1`, `5",x,1`} {
		assert.Equal(t, [][]string{{"a", "b", "c"}, {":2: " + errQuote.Error()}, {"2", "y", "2"}}, read(t, "a,b,c\n"+row+"\n2,y,2\n"))
	}
}

func TestAQuoteThatSwallowsRowsEndsTheReading(t *testing.T) {
	for rest, want := range map[string]string{
		"2,y,2\n":     "t.csv:3: a quote is not closed",
		"2,\"y\",2\n": "t.csv:3: a quote is not closed",
		strings.Repeat("2,y,2\n", MaxRowLines) + `3,z",3`: "t.csv:3: quotes make a row of more than the limit of 200 lines",
		strings.Repeat("y", MaxRowBytes+1<<13):            "t.csv:3: the row is longer than the limit of 16 MiB",
	} {
		_, err := Open(readtest.File(t, "t.csv", "a,b,c\n0,w,0\n1,\"x,1\n"+rest))
		assert.ErrorContains(t, err, want)
	}
}

func TestBadRows(t *testing.T) {
	rows := read(t, "a,b,c\n1,2\n1,2,3\n1,2,5,\n1,2,3\n1,\xe9,3\n")
	require.Len(t, rows, 6)
	assert.Contains(t, rows[1][0], `:2: 2 cells for 3 columns in "1,2"`)
	assert.Contains(t, rows[3][0], `:4: 4 cells for 3 columns in "1,2,5,"`)
	assert.Contains(t, rows[5][0], ":6: the text is not UTF-8")
}

func TestBadHeaders(t *testing.T) {
	for header, want := range map[string]string{
		"a,b,A":                      `t.csv:1: columns 1 and 3 are both named "A"`,
		strings.Repeat("a,", 30_000): "t.csv:1: more than the limit of 20000 columns",
	} {
		table, err := Open(readtest.File(t, "t.csv", header))
		require.NoError(t, err)
		assert.ErrorContains(t, table.SetHeader(table.Head[0]), want)
	}
}

func TestWhatPackageCSVWritesReadsBack(t *testing.T) {
	cell := rapid.StringMatching(`[a-z]([a-z,;|" \n]{0,6}[a-z"])?`)
	rapid.Check(t, func(r *rapid.T) {
		rows := [][]string{{"A", "B", "C"}}
		rows = append(rows, rapid.SliceOfN(rapid.SliceOfN(cell, 3, 3), 1, 6).Draw(r, "rows")...)
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma, w.UseCRLF = rapid.SampledFrom([]rune(",;\t|")).Draw(r, "separator"), rapid.Bool().Draw(r, "CRLF")
		require.NoError(r, w.WriteAll(rows))
		assert.Equal(r, rows, read(t, text.String()), fmt.Sprintf("%q", text.String()))
	})
}
