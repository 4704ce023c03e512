//go:build unix

package safefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

var explanations = map[syscall.Errno]error{
	syscall.ENOSPC: errDiskFull,
	syscall.EDQUOT: errors.New("your share of the disk is used up; free some space, or choose another disk"),
	syscall.EFBIG:  errors.New("it would be larger than the system allows a file to be; choose another disk"),
	syscall.EROFS:  errFolderReadOnly,
}

func moveFailure(err error) error { return err }

// checkOwnerFiles looks for the file that an office program keeps beside one that it has open.
// Its next save would undo ours, or ours what has been typed there.
func checkOwnerFiles(path string) error {
	folder, name := filepath.Split(path)
	owners := []struct{ program, file string }{
		{"Excel", "~$" + name},
		{"LibreOffice", ".~lock." + name + "#"},
	}
	for _, owner := range owners {
		if _, err := os.Lstat(folder + owner.file); err == nil {
			return fmt.Errorf("it is open in %[1]s; close it there, or choose another name "+
				"(if %[1]s has crashed, delete %[2]s)", owner.program, owner.file)
		}
	}
	return nil
}

// inheritOwner gives a file the owner and group of the old one, as far as this user may.
func inheritOwner(file *os.File, old fs.FileInfo) {
	stat, ok := old.Sys().(*syscall.Stat_t)
	if !ok {
		return
	}
	if err := file.Chown(int(stat.Uid), int(stat.Gid)); err != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}

const (
	// lockTimeout is far longer than Espalier holds a lock, so after it the holder is another program.
	lockTimeout = 2 * time.Second
	// lockRetry is about how long Espalier holds a lock.
	lockRetry = 5 * time.Millisecond
)

// lock takes a folder's advisory lock. It goes on without the lock if the file system has none,
// or after lockTimeout.
func lock(path string) (release func()) {
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	folder := flock.New(path, flock.SetFlag(os.O_RDONLY))
	_, _ = folder.TryLockContext(ctx, lockRetry)
	return func() { _ = folder.Close() }
}

func linkCount(file *os.File) int {
	info, err := file.Stat()
	if err != nil {
		return 1
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return 1
	}
	return int(stat.Nlink)
}
