//go:build unix

package whole_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/internal/whole"
)

func TestANewFileFollowsTheUmaskAndAnOldOneKeepsItsMode(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	for _, umask := range []int{0o077, 0o022, 0o002} {
		syscall.Umask(umask)
		path := filepath.Join(t.TempDir(), "file")
		modeAfterWriting := func() fs.FileMode {
			require.NoError(t, whole.Write(path, []byte("new")))
			info, err := os.Stat(path)
			require.NoError(t, err)
			return info.Mode()
		}
		assert.Equal(t, fs.FileMode(0o666&^umask), modeAfterWriting())
		for _, mode := range []fs.FileMode{0o600, 0o664} {
			require.NoError(t, os.Chmod(path, mode))
			assert.Equal(t, mode, modeAfterWriting())
		}
	}
}

func TestLinksLeadToTheFileThatIsWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.MkdirAll("store/deep", 0o777))
	links := map[string]string{"folder": "store/deep", "store/deep/inner": "../file", "outer": "folder/inner", "ring": "ring"}
	for link, target := range links {
		require.NoError(t, os.Symlink(target, link))
	}
	for _, text := range []string{"to a file that is not there yet", "to one that is"} {
		require.NoError(t, whole.Write("outer", []byte(text)))
		content, _ := os.ReadFile("store/file")
		assert.Equal(t, text, string(content))
	}
	assert.ErrorIs(t, whole.Write("ring", nil), syscall.ELOOP)
	for link, want := range links {
		target, _ := os.Readlink(link)
		assert.Equal(t, want, target)
	}
}
