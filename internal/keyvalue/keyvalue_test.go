package keyvalue_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/internal/keyvalue"
)

func TestPairsKeepTheirOrderLineAndSpelling(t *testing.T) {
	documents, err := keyvalue.Documents([]byte("base: &b\n  z: &n 1e3\n  y: 2\nlist:\n  - 1\n<<: *b\nBatch-Size: *n\ny: 010\n7: yes\n---\n"))
	require.NoError(t, err)
	require.Len(t, documents, 1)
	var got []string
	require.NoError(t, documents[0].Each(func(p keyvalue.Pair) error {
		got = append(got, fmt.Sprintf("%d %s=%s %t", p.Line, p.Key, p.Value.Value, p.Shared))
		return nil
	}))
	assert.Equal(t, []string{"1 base= true", "2 z=1e3 false", "4 list= false", "7 batch_size=1e3 false", "8 y=010 false", "9 7=yes false"}, got)
}

func TestBadDocuments(t *testing.T) {
	bomb, wide := "k0: &k0 [x]\n", ""
	for i := range 30 {
		bomb += fmt.Sprintf("k%d: &k%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*k%d, ", i), 9))
	}
	for i := range 1001 {
		wide += fmt.Sprintf("k%d: 1\n", i)
	}
	for text, want := range map[string]string{
		bomb:                   "excessive aliasing",
		wide:                   "line 1001: k1000: more than the limit of 1000 keys",
		"a: &a {<<: *a}":       "contains itself",
		"<<: 3":                "merge requires map",
		"a: *b":                "unknown anchor",
		"a:\n  lr: 1\n  LR: 2": "line 3: LR: it is set twice",
		"a: 1\nnull: 2":        "line 2: a key must be a name",
	} {
		_, err := keyvalue.Documents([]byte(text))
		assert.ErrorContains(t, err, want)
	}
}
