// Package safefile writes files so that a failure, or a kill, leaves the old ones as they were.
package safefile

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Output is a file to write.
type Output struct {
	Path  string
	Write func(io.Writer) error
}

// Write writes all outputs beside their targets, and only then moves them into place.
// It follows symbolic links, and keeps the permissions of a file that it replaces.
func Write(ctx context.Context, outputs ...Output) error {
	var staged []draft
	defer func() {
		for _, d := range staged {
			_ = os.Remove(d.temporary) // gone already if all went well
		}
	}()
	for _, output := range outputs {
		d := draft{target: resolve(output.Path)}
		d.temporary = filepath.Join(filepath.Dir(d.target), ".espalier-"+rand.Text()[:10]+".tmp")
		staged = append(staged, d)
		if err := d.stage(output.Write); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			return failure(output.Path, err)
		}
	}
	for i, d := range staged {
		if err := atomic.ReplaceFile(d.temporary, d.target); err != nil {
			return failure(outputs[i].Path, fmt.Errorf("%w; close any program that has it open", cause(err)))
		}
	}
	return nil
}

func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

type draft struct{ target, temporary string }

func (d draft) stage(write func(io.Writer) error) (err error) {
	old, statErr := os.Stat(d.target)
	switch exists := statErr == nil; {
	case exists && !old.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case exists && old.Mode().Perm()&0o200 == 0:
		return errors.New("it is read-only")
	}
	mode := fs.FileMode(0o666)
	if statErr == nil {
		mode = old.Mode().Perm()
	}
	file, err := os.OpenFile(d.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("its folder does not exist")
	} else if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if statErr == nil {
		_ = file.Chmod(mode) // undoes the umask; not every file system has permissions
	}
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return file.Sync()
}

// cause strips the name of the temporary file from an error.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}

func failure(path string, err error) error {
	return fmt.Errorf("%s: cannot be written: %w", path, cause(err))
}
