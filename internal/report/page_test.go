package report

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestShellReadsAQuotedCommandAsItWas(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	words := []string{"runs/001", "", "it's", `a\'b`, "$HOME `echo x` $(echo y)", "~", "*", "a;b\nc", "=x", "plain\n", "α !"}
	out, err := exec.Command("sh", "-c", ShellCommand(slices.Concat([]string{"printf", "%s|"}, words)...)).Output()
	require.NoError(t, err)
	assert.Equal(t, strings.Join(words, "|")+"|", string(out))
}
