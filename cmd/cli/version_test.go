package cli

import (
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The builds that record a commit are made for real by .ci/install.
func TestSourceOf(t *testing.T) {
	const untagged = "v0.0.0-20260102030405-0123456789ab"
	commit := []debug.BuildSetting{{Key: "vcs.revision", Value: "fedcba"}}
	ours := func(version string) debug.Module { return debug.Module{Path: modulePath, Version: version} }
	within := func(cgt debug.Module) debug.BuildInfo {
		return debug.BuildInfo{Path: "mycgt", Main: debug.Module{Version: "v9.0.0"}, Settings: commit, Deps: []*debug.Module{&cgt}}
	}
	replaced := ours("v0.0.0")
	replaced.Replace = &debug.Module{Path: "../cgt", Version: "(devel)"}

	for want, info := range map[string]debug.BuildInfo{
		untagged:                        {Main: ours(untagged)},
		"v1.0.0+dirty, commit fedcba":   {Main: ours("v1.0.0+dirty"), Settings: commit},
		"v1.2.0, in mycgt":              within(ours("v1.2.0")),
		"from a local folder, in mycgt": within(replaced),
		"of an unrecorded commit (go build -buildvcs=true in a clone records it)": {Main: ours("(devel)")},
	} {
		assert.Equal(t, want, sourceOf(&info))
	}
}
