package cli

import "runtime/debug"

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return "cgt " + info.Main.Version
	}
	return "cgt"
}
