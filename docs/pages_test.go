package docs_test

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/models"
)

func TestTheSettingsPageHasEverySettingWithItsValues(t *testing.T) {
	page, err := os.ReadFile("settings.md")
	require.NoError(t, err)
	rows := regexp.MustCompile("(?m)^\\| `(\\w+)` \\| (\\S*) \\| (\\S*) \\| .{12,}").FindAllStringSubmatch(string(page), -1)
	var paper, tuned models.Config
	for _, row := range rows {
		require.NoError(t, paper.Set(row[1], row[2]))
		require.NoError(t, tuned.Set(row[1], cmp.Or(row[3], row[2])))
	}
	assert.Len(t, rows, strings.Count(string(paper.YAML()), "\n")-1, "a row for each line but the version")
	for name, documented := range map[string]models.Config{"paper": paper, "tuned": tuned} {
		preset, err := models.Preset(name)
		require.NoError(t, err)
		assert.Equal(t, preset, documented, name)
	}
}

func TestEveryLinkLeadsToAFile(t *testing.T) {
	pages := []string{"../README.md"}
	require.NoError(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			pages = append(pages, path)
		}
		return err
	}))
	for _, page := range pages {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		text = regexp.MustCompile("(?s)```.*?```").ReplaceAll(text, nil)
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`).FindAllStringSubmatch(string(text), -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(page), link[1]))
			assert.NoError(t, err, page)
		}
	}
}
