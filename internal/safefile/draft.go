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
	"regexp"
	"time"

	"github.com/natefinch/atomic"

	"espalier/internal/abandon"
)

// draft is an output on its way through a temporary file beside its target.
type draft struct {
	Output
	target, temporary string
}

var temporaryName = regexp.MustCompile(`^\.espalier-[A-Z2-7]{10}\.tmp$`)

func newDraft(output Output) draft {
	target := resolve(output.Path)
	return draft{output, target, filepath.Join(filepath.Dir(target), ".espalier-"+rand.Text()[:10]+".tmp")}
}

// checkTarget fails for a file that must not be replaced, though a move might well do it.
func (d draft) checkTarget() error {
	old, err := os.Stat(d.target)
	switch {
	case err != nil:
		return nil // staging says what is wrong, if anything
	case !old.Mode().IsRegular():
		return errors.New("it is not a regular file; choose another name")
	case old.Mode().Perm()&0o200 == 0:
		return errReadOnly
	}
	if file, err := os.OpenFile(d.target, os.O_WRONLY, 0); errors.Is(err, fs.ErrPermission) {
		return errReadOnly
	} else if err != nil {
		return err
	} else if err := file.Close(); err != nil {
		return err
	}
	return checkOwnerFiles(d.target)
}

func (d draft) stage(ctx context.Context) (err error) {
	removeLeftovers(filepath.Dir(d.target))
	mode := fs.FileMode(0o666)
	old, statErr := os.Stat(d.target)
	if statErr == nil {
		mode = old.Mode().Perm()
	}
	file, err := os.OpenFile(d.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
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
	_, err = abandon.OnCancel(ctx, func() (struct{}, error) { return struct{}{}, d.fill(file) })
	return err
}

// fill ends soon after the file is closed, as its next write fails.
func (d draft) fill(file *os.File) error {
	buffered := bufio.NewWriterSize(file, 1<<16)
	err := d.Write(buffered)
	// Flush has the system's own error, where a library has reworded that.
	if err := cmp.Or(buffered.Flush(), err); err != nil {
		return err
	}
	return file.Sync()
}

func (d draft) replace() error {
	if err := atomic.ReplaceFile(d.temporary, d.target); err != nil {
		return moveFailure(err)
	}
	if folder, err := os.Open(filepath.Dir(d.target)); err == nil {
		_ = folder.Sync() // so that the move outlasts a power cut, on systems that can sync a folder
		folder.Close()
	}
	return nil
}

// removeLeftovers removes the temporary files that kills have left in a folder.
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
