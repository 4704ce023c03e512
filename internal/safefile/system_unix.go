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
	for _, owner := range []struct{ program, file string }{{"Excel", "~$" + name}, {"LibreOffice", ".~lock." + name + "#"}} {
		if _, err := os.Lstat(folder + owner.file); err == nil {
			return fmt.Errorf("it is open in %[1]s; close it there, or choose another name (if %[1]s has crashed, delete %[2]s)", owner.program, owner.file)
		}
	}
	return nil
}

// inheritOwner keeps a team's file the team's, as far as this user may give it away.
func inheritOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}

// lock takes a folder's advisory lock. It does without one that the file system lacks, or that
// is held for so long that the holder is no Espalier.
func lock(path string) (release func()) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	folder := flock.New(path, flock.SetFlag(os.O_RDONLY))
	_, _ = folder.TryLockContext(ctx, 5*time.Millisecond)
	return func() { _ = folder.Close() }
}
