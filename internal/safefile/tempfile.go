package safefile

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/natefinch/atomic"

	"espalier/internal/abandon"
	"espalier/internal/lazyregexp"
)

// tempFile is an output that is written to a temporary file beside its target.
type tempFile struct {
	Output
	target, temporary string
}

var temporaryName = lazyregexp.New(`^\.espalier-[A-Z2-7]{10}\.tmp$`)

func newTempFile(output Output) tempFile {
	target := resolve(output.Path)
	name := ".espalier-" + rand.Text()[:10] + ".tmp" // must match temporaryName
	return tempFile{output, target, filepath.Join(filepath.Dir(target), name)}
}

// checkTarget fails for a file that must not be replaced, even if a move could do it.
func (f tempFile) checkTarget() error {
	old, err := os.Stat(f.target)
	switch {
	case errors.Is(err, syscall.ELOOP):
		return errors.New("it is a symbolic link that leads back to itself; choose another name")
	case err != nil:
		return nil // staging says what is wrong, if anything
	case !old.Mode().IsRegular():
		return errors.New("it is not a regular file; choose another name")
	case old.Mode().Perm()&0o200 == 0:
		return errReadOnly
	}
	file, err := os.OpenFile(f.target, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrPermission) {
		return errReadOnly
	}
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	return checkOwnerFiles(f.target)
}

func (f tempFile) stage(ctx context.Context) (err error) {
	removeLeftovers(filepath.Dir(f.target))
	mode := fs.FileMode(0o666)
	old, statErr := os.Stat(f.target)
	if statErr == nil {
		mode = old.Mode().Perm()
	}
	file, err := os.OpenFile(f.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("its folder does not exist")
	case errors.Is(err, fs.ErrPermission):
		return errFolderReadOnly
	case err != nil:
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if statErr == nil {
		inheritOwner(file, old)
		_ = file.Chmod(mode) // undoes the umask; not every file system has permissions
	}
	_, err = abandon.OnCancel(ctx, func() (struct{}, error) { return struct{}{}, f.fill(file) })
	return err
}

// fill ends soon after the file is closed, as its next write fails.
func (f tempFile) fill(file *os.File) error {
	const bufferSize = 64 << 10 // large enough to make system calls rare
	buffered := bufio.NewWriterSize(file, bufferSize)
	err := f.Write(buffered)
	// Flush has the system's own error, where a library has reworded that.
	if err := cmp.Or(buffered.Flush(), err); err != nil {
		return err
	}
	return file.Sync()
}

func (f tempFile) replace() error {
	if err := atomic.ReplaceFile(f.temporary, f.target); err != nil {
		return moveFailure(err)
	}
	folder, err := os.Open(filepath.Dir(f.target))
	if err == nil {
		_ = folder.Sync() // so that the move survives a power cut, on systems that can sync a folder
		folder.Close()
	}
	return nil
}

// removeLeftovers removes the temporary files that killed processes have left in a folder.
func removeLeftovers(folder string) {
	const abandonedAfter = 24 * time.Hour // longer than any writing takes, or a file server's clock is off
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !temporaryName.MatchString(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
