package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

func write(path, text string) error {
	_, err := Write(path, true, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
	return err
}

func names(dir string) (found []string) {
	for _, entry := range Must(os.ReadDir(dir)) {
		found = append(found, entry.Name())
	}
	return found
}

func TestAReplacedFileKeepsItsMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes")
	}
	for _, mode := range []fs.FileMode{0o600, 0o444, 0o666, 0o750} {
		path := filepath.Join(t.TempDir(), "a.gif")
		Must(0, errors.Join(os.WriteFile(path, nil, mode), os.Chmod(path, mode), write(path, "new")))
		if info := Must(os.Stat(path)); info.Mode() != mode || info.Size() != 3 {
			t.Errorf("a file of mode %v became %v, with %d bytes", mode, info.Mode(), info.Size())
		}
	}
}

func TestOnlyFoldersThatWereMadeForADiscardedFileAreRemoved(t *testing.T) {
	dir := t.TempDir()
	Must(0, os.Mkdir(filepath.Join(dir, "old"), 0o777))
	Must(Create(filepath.Join(dir, "old", "new", "newer", "a.gif"))).Discard()
	if left := names(filepath.Join(dir, "old")); left != nil {
		t.Errorf("%v is left", left)
	}
}

func TestAFolderThatHasGoneIsNotMadeAgain(t *testing.T) {
	dir := t.TempDir()
	frame := filepath.Join(dir, "frames", "0.png")
	folder := Must(OpenFolder(frame))
	Must(0, os.Rename(filepath.Join(dir, "frames"), filepath.Join(dir, "moved")))
	_, err := folder.WriteFile(frame, func(io.Writer) error { return nil })
	if err == nil || !strings.Contains(err.Error(), "moved or deleted") {
		t.Errorf("got %v", err)
	}
}

func TestAFinishedFileThatCannotHaveItsNameIsKept(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.gif")
	f := Must(Create(path))
	Must(f.Write([]byte("film")))
	Must(0, errors.Join(os.Mkdir(path, 0o777), write(filepath.Join(dir, "a (2).gif"), "older")))
	err := f.Commit(true)
	if err == nil || !strings.HasSuffix(err.Error(), "a (3).gif") {
		t.Fatalf("got %v", err)
	}
	for name, want := range map[string]string{"a (2).gif": "older", "a (3).gif": "film"} {
		if got := string(Must(os.ReadFile(filepath.Join(dir, name)))); got != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
}

func TestOnlyAbandonedTemporaryFilesAreCleared(t *testing.T) {
	ended := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$")
	Must(0, ended.Run())
	dir := t.TempDir()
	want := []string{"a.gif"}
	for _, file := range []struct {
		name string
		age  time.Duration
		kept bool
	}{
		{fmt.Sprintf(tempFormat, machine(), ended.Process.Pid, 1), 0, false},
		{fmt.Sprintf(tempFormat, machine(), os.Getpid(), 2), 2 * abandonedAfter, true},
		{fmt.Sprintf(tempFormat, "0therone", ended.Process.Pid, 3), time.Hour, true},
		{fmt.Sprintf(tempFormat, "0therone", ended.Process.Pid, 4), 2 * abandonedAfter, false},
		{"notes.tmp", 2 * abandonedAfter, true},
	} {
		path := filepath.Join(dir, file.name)
		then := time.Now().Add(-file.age)
		Must(0, errors.Join(os.WriteFile(path, nil, 0o666), os.Chtimes(path, then, then)))
		if file.kept {
			want = append(want, file.name)
		}
	}
	Must(0, write(filepath.Join(dir, "a.gif"), "new"))
	slices.Sort(want)
	if got := names(dir); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The numbers are those of Microsoft's list of system error codes.
func TestWindowsErrorsGetTheirTrueCause(t *testing.T) {
	for _, full := range []syscall.Errno{39, 112} {
		if advice("windows", full) != freeSpace || advice("linux", full) == freeSpace {
			t.Errorf("error %d is a full disk on Windows alone", full)
		}
	}
	for _, open := range []syscall.Errno{5, 32} {
		if !isInUse("windows", open) || isInUse("linux", open) {
			t.Errorf("error %d is an open file on Windows alone", open)
		}
	}
}
