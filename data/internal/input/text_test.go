package input

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestUnpackingPastTheLimitIsAnErrorNotAnEnd(t *testing.T) {
	text, err := io.ReadAll(Limit(strings.NewReader("abc"), 3, "it"))
	assert.NoError(t, err)
	assert.Equal(t, "abc", string(text))
	_, err = io.ReadAll(&Limited{reader: strings.NewReader("abcd"), limit: 3, excess: ErrTooLarge})
	assert.ErrorIs(t, err, ErrTooLarge)
}
