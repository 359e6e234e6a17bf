package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"syscall"
)

// Windows has error numbers of its own, which Go does not match with those of Unix.
const (
	windowsAccessDenied     syscall.Errno = 5
	windowsWriteProtect     syscall.Errno = 19
	windowsSharingViolation syscall.Errno = 32
	windowsHandleDiskFull   syscall.Errno = 39
	windowsDiskFull         syscall.Errno = 112
	windowsUserMappedFile   syscall.Errno = 1224
)

const (
	freeSpace     = "; free some space, or choose another disk with --out-dir"
	chooseAnother = "; choose a folder that you may write to with --out-dir"
)

// failure words an error with the name that the user knows, not the temporary one.
func failure(path string, err error) error {
	cause := rootCause(err)
	return fmt.Errorf("cannot write %s: %w%s", path, cause, advice(runtime.GOOS, cause))
}

// replacementFailure is failure for a file that was written, and could not take its name.
func replacementFailure(path string, err error) error {
	cause := rootCause(err)
	if isInUse(runtime.GOOS, cause) {
		return fmt.Errorf("cannot replace %s: it is open in another program, or read-only (%w)", path, cause)
	}
	return failure(path, err)
}

func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// isInUse reports whether a rename failed because another program has the target open.
func isInUse(system string, cause error) bool {
	return system == "windows" && isAny(cause, windowsAccessDenied, windowsSharingViolation, windowsUserMappedFile)
}

func advice(system string, cause error) string {
	switch {
	case system == "windows" && isAny(cause, windowsDiskFull, windowsHandleDiskFull):
		return freeSpace
	case system == "windows" && isAny(cause, windowsWriteProtect):
		return chooseAnother
	case isAny(cause, syscall.ENOSPC, syscall.EDQUOT):
		return freeSpace
	case isAny(cause, fs.ErrPermission, syscall.EROFS):
		return chooseAnother
	case isAny(cause, fs.ErrNotExist):
		return "; its folder is not there, and may have been moved or deleted during the render"
	case isAny(cause, syscall.ENOTDIR):
		return "; a file has the name of one of its folders"
	}
	return ""
}

func isAny(err error, targets ...error) bool {
	for _, target := range targets {
		if errors.Is(err, target) {
			return true
		}
	}
	return false
}
