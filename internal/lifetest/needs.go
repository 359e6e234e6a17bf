package lifetest

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Missing skips a test that lacks something, or fails it when CI is set, where nothing may be missing.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is missing", what)
	}
	t.Skipf("%s is missing", what)
}

// Tool runs an outside program and returns what it prints.
func Tool(t testing.TB, name string, args ...string) string {
	t.Helper()
	NeedTool(t, name)
	out, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", name, args, err, out)
	}
	return string(out)
}

// NeedTool makes sure that an outside program is installed.
func NeedTool(t testing.TB, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		Missing(t, "the program "+name)
	}
}

// Root returns the top folder of the source tree.
func Root() string { return root }

// root is found from the folder of the package under test, before any test leaves that.
var root = moduleAbove(Must(os.Getwd()))

func moduleAbove(dir string) string {
	if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil || dir == filepath.Dir(dir) {
		return dir
	}
	return moduleAbove(filepath.Dir(dir))
}

// Shared returns a path in the folder of third-party test data, which lies beside the source tree.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		Missing(t, "../shared/"+name)
	}
	return path
}

// RunSeeded runs a package's tests with rapid's seed fixed, unless -rapid.seed gives another.
func RunSeeded(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// Heavy skips a test under -short. The race detector is run that way, since it slows these by minutes
// and they start no goroutine that other tests do not.
func Heavy(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow for -short")
	}
}

// Must returns a function's result, and panics on its error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
