package safefile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

var explanations = map[syscall.Errno]error{
	windows.ERROR_DISK_FULL:         errDiskFull,
	windows.ERROR_HANDLE_DISK_FULL:  errDiskFull,
	windows.ERROR_WRITE_PROTECT:     errFolderReadOnly,
	windows.ERROR_SHARING_VIOLATION: errInUse,
	windows.ERROR_LOCK_VIOLATION:    errInUse,
}

// moveFailure knows that Windows denies a move onto a file that any program has open.
func moveFailure(err error) error {
	if errors.Is(err, windows.ERROR_ACCESS_DENIED) {
		return errInUse
	}
	return err
}

// checkOwnerFiles has nothing to do: Windows itself refuses a file that an office program has open.
func checkOwnerFiles(string) error { return nil }

// inheritOwner has nothing to do: a new file gets the access rights of its folder.
func inheritOwner(*os.File, fs.FileInfo) {}

// lock has nothing to do: Windows has no lock on a folder.
func lock(string) (release func()) { return func() {} }

func linkCount(file *os.File) int {
	var info windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info) != nil {
		return 1
	}
	return int(info.NumberOfLinks)
}
