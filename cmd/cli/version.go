package cli

import (
	"fmt"
	"runtime/debug"
	"slices"
)

const modulePath = "github.com/cgt-go/cgt"

// version is what --version prints.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "cgt (version unknown)"
	}
	return fmt.Sprintf("cgt %s, built with %s", sourceOf(info), info.GoVersion)
}

// sourceOf says which source of cgt a program was built from. The version of an
// untagged commit ends in its hash, and Go appends +dirty for local changes.
func sourceOf(info *debug.BuildInfo) string {
	// In a program that calls Main, the recorded commit is that program's own.
	if i := slices.IndexFunc(info.Deps, func(m *debug.Module) bool { return m.Path == modulePath }); i >= 0 {
		module := info.Deps[i]
		if module.Replace != nil {
			module = module.Replace
		}
		if module.Version == "(devel)" {
			return "from a local folder, in " + info.Path
		}
		return module.Version + ", in " + info.Path
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return info.Main.Version + ", commit " + setting.Value
		}
	}
	if info.Main.Version == "(devel)" {
		return "of an unrecorded commit (go build -buildvcs=true in a clone records it)"
	}
	return info.Main.Version
}
