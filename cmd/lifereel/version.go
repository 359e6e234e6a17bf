package main

import (
	"cmp"
	"runtime/debug"
)

// release is set by the script that builds release archives.
var release string

// version returns the release, or else what Go knows of the commit that was built.
func version() string {
	built := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		built = info.Main.Version
	}
	return cmp.Or(release, built, "(devel)")
}
