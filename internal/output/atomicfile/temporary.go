package atomicfile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"
)

// A temporary name says which machine and process it belongs to, so that another can tell if it is abandoned.
const (
	tempPrefix = ".lifereel-"
	tempSuffix = ".tmp"
	tempFormat = tempPrefix + "%8s-%d-%x" + tempSuffix
	// abandonedAfter is how long a file of another machine must lie untouched.
	abandonedAfter = 7 * 24 * time.Hour
)

// machine stands for the place in which process numbers mean what they do here: this host, or this container.
var machine = sync.OnceValue(func() string {
	host, _ := os.Hostname()
	container, _ := os.Readlink("/proc/self/ns/pid")
	sum := sha256.Sum256([]byte(host + container))
	return fmt.Sprintf("%x", sum[:4])
})

func tempName() string { return fmt.Sprintf(tempFormat, machine(), os.Getpid(), rand.Uint64()) }

// swept holds the folders that need no second look.
var swept sync.Map

// sweep removes the abandoned temporary files of a folder. A failure only leaves them there.
func sweep(dir string) {
	if _, done := swept.LoadOrStore(dir, true); done {
		return
	}
	folder, err := os.Open(dir)
	if err != nil {
		return
	}
	defer func() { _ = folder.Close() }()
	const namesAtOnce = 1024
	for {
		names, err := folder.Readdirnames(namesAtOnce)
		if err != nil {
			return
		}
		for _, name := range names {
			if strings.HasPrefix(name, tempPrefix) && strings.HasSuffix(name, tempSuffix) {
				removeIfAbandoned(filepath.Join(dir, name))
			}
		}
	}
}

func removeIfAbandoned(path string) {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	var owner string
	var process int
	var random uint64
	_, err = fmt.Sscanf(info.Name(), tempFormat, &owner, &process, &random)
	abandoned := time.Since(info.ModTime()) > abandonedAfter
	if err == nil && owner == machine() {
		abandoned = hasEnded(process)
	}
	if abandoned {
		_ = os.Remove(path)
	}
}

func hasEnded(id int) bool {
	process, err := os.FindProcess(id)
	if err != nil { // only Windows looks for it
		return !errors.Is(err, os.ErrPermission)
	}
	defer func() { _ = process.Release() }()
	return runtime.GOOS != "windows" && errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
