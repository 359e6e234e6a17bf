// Package ledger records which scene and build each frame of a sequence came from.
//
// A ledger is a hidden file beside the frames. At a fixed place for each frame it has a hash of the frame's
// bytes, its number, the scene and the build. So processes can share one without locks, the frames
// themselves carry no mark, and any failure, here or elsewhere, only means that a frame is drawn again.
package ledger

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"hash"
	"io"
	"os"
	"path/filepath"
	"sync"
)

const entryBytes = 16

// Ledger is the record of one sequence. Any goroutine may use it.
type Ledger struct {
	path        string
	fingerprint []byte
	lock        sync.Mutex
	file        *os.File
}

// New returns the ledger of the sequence with some path, such as frames/%04d.png. The fingerprint stands
// for everything, other than the build, that the frames depend on.
func New(sequence string, fingerprint []byte) *Ledger {
	name := sha256.Sum256([]byte(filepath.Base(sequence)))
	return &Ledger{
		path:        filepath.Join(filepath.Dir(sequence), fmt.Sprintf(".lifereel-%x.ledger", name[:4])),
		fingerprint: append(buildIdentity(), fingerprint...),
	}
}

// buildIdentity returns something that differs between builds. A program that cannot read itself matches
// no other run.
func buildIdentity() []byte {
	sum, err := hashOfProgram()
	if err != nil {
		return []byte(rand.Text())
	}
	return sum
}

// hashOfProgram reads only the start of the program. That holds its build ID, which is a hash of it all.
func hashOfProgram() ([]byte, error) {
	const start = 1 << 16
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	program, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = program.Close() }()
	sum := sha256.New()
	_, err = io.CopyN(sum, program, start)
	return sum.Sum(nil), err
}

// open returns the file, or nil if there is none that can be used. It never follows a link.
func (l *Ledger) open(create bool) *os.File {
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.file == nil && create {
		l.file, _ = os.OpenFile(l.path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	}
	if l.file == nil {
		if info, err := os.Lstat(l.path); err == nil && info.Mode().IsRegular() {
			l.file, _ = os.OpenFile(l.path, os.O_RDWR, 0)
		}
	}
	return l.file
}

// Stamp stands for the bytes of one frame, as this scene and build make them.
type Stamp [entryBytes]byte

// NewHash returns what a frame's bytes are written to, for [Ledger.Note].
func (l *Ledger) NewHash(frame int) hash.Hash {
	content := sha256.New()
	content.Write(fmt.Appendf(nil, "%x %d ", l.fingerprint, frame))
	return content
}

// Note records that a frame has been written with the bytes that its hash was given.
func (l *Ledger) Note(frame int, content hash.Hash) Stamp {
	stamp := Stamp(content.Sum(nil))
	if file := l.open(true); file != nil {
		_, _ = file.WriteAt(stamp[:], int64(frame)*entryBytes)
	}
	return stamp
}

// recorded returns the stamp that any render last noted for a frame, or zeros.
func (l *Ledger) recorded(frame int) (stamp Stamp) {
	if file := l.open(false); file != nil {
		_, _ = file.ReadAt(stamp[:], int64(frame)*entryBytes)
	}
	return stamp
}

func (l *Ledger) stampOfFile(frame int, path string) (Stamp, error) {
	content, err := os.Open(path)
	if err != nil {
		return Stamp{}, err
	}
	defer func() { _ = content.Close() }()
	sum := l.NewHash(frame)
	_, err = io.Copy(sum, content)
	return Stamp(sum.Sum(nil)), err
}

// Check returns the size of a frame's file, or 0 if there is none. It also returns the file's stamp, and
// whether it is what this scene and build wrote.
func (l *Ledger) Check(frame int, path string) (size int64, stamp Stamp, vouched bool) {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return 0, Stamp{}, false
	}
	stamp, err = l.stampOfFile(frame, path)
	return info.Size(), stamp, err == nil && stamp == l.recorded(frame)
}

// Replaced reports whether another render has written over a frame that had some stamp. It reads the frame
// only if the record has changed, which a shared disk can also bring about.
func (l *Ledger) Replaced(frame int, path string, own Stamp) bool {
	if l.open(false) == nil || l.recorded(frame) == own {
		return false
	}
	stamp, err := l.stampOfFile(frame, path)
	return err == nil && stamp != own
}

// Length returns one more than the highest frame that any render has recorded.
func (l *Ledger) Length() int {
	info, err := os.Lstat(l.path)
	if err != nil {
		return 0
	}
	return int(info.Size() / entryBytes)
}

// Close releases the file.
func (l *Ledger) Close() {
	if l.file != nil {
		_ = l.file.Close()
	}
}
