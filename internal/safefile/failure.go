package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// ErrChanged is why an original is not replaced.
var ErrChanged = errors.New("another program has changed it meanwhile, and those changes would be lost; try again")

var (
	errReadOnly       = errors.New("it is read-only; allow writing to it, or choose another name")
	errFolderReadOnly = errors.New("its folder is read-only; choose another folder")
	errInUse          = errors.New("another program, such as Excel, has it open; " +
		"close it there, or choose another name")
	errDiskFull = errors.New("the disk is full; free some space, or choose another disk")
)

func failure(path string, err error) error {
	return fmt.Errorf("%s: cannot be written: %w", path, cause(err))
}

// cause rewords an error of the system for users, and leaves out the name of the temporary file.
func cause(err error) error {
	if number, ok := errors.AsType[syscall.Errno](err); ok && explanations[number] != nil {
		return explanations[number]
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}
