package input

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestUnpackingPastTheLimitIsAnErrorNotAnEnd(t *testing.T) {
	text, err := io.ReadAll(&limited{strings.NewReader("abc"), 3})
	assert.NoError(t, err)
	assert.Equal(t, "abc", string(text))
	_, err = io.ReadAll(&limited{strings.NewReader("abcd"), 3})
	assert.ErrorIs(t, err, ErrTooLarge)
}
