package filedialog

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Windows is called directly, because sqweek/dialog cannot choose several files, gives its dialog no parent,
// adds no ending, and has no room for long paths.
var (
	commonDialogs = windows.NewLazySystemDLL("comdlg32.dll")
	getOpenName   = commonDialogs.NewProc("GetOpenFileNameW")
	getSaveName   = commonDialogs.NewProc("GetSaveFileNameW")
	extendedError = commonDialogs.NewProc("CommDlgExtendedError")
)

// openFileName is the structure OPENFILENAMEW.
type openFileName struct {
	size                         uint32
	owner, instance              uintptr
	filter, customFilter         *uint16
	maxCustomFilter, filterIndex uint32
	file                         *uint16
	maxFile                      uint32
	fileTitle                    *uint16
	maxFileTitle                 uint32
	initialDir, title            *uint16
	flags                        uint32
	fileOffset, fileExtension    uint16
	defaultExtension             *uint16
	customData, hook             uintptr
	templateName                 *uint16
	reservedPointer              uintptr
	reserved, flagsEx            uint32
}

// The flags of openFileName.
const (
	overwritePrompt  = 0x2
	hideReadOnly     = 0x4
	noChangeDir      = 0x8
	allowMultiSelect = 0x200
	pathMustExist    = 0x800
	fileMustExist    = 0x1000
	explorerStyle    = 0x80000
)

// System returns the file dialog of Windows.
func System() Show { return showCommonDialog }

// showCommonDialog cannot be cancelled by its context, and need not be: it disables its parent.
func showCommonDialog(_ context.Context, request Request) (paths []string, err error) {
	done := make(chan struct{})
	go func() {
		// The thread stays locked, so that it ends here. It shares its queue of input with the parent's thread,
		// and if it lived on without reading that, the parent would get no more keys or clicks.
		runtime.LockOSThread()
		paths, err = runCommonDialog(request)
		close(done)
	}()
	<-done
	return paths, err
}

func runCommonDialog(request Request) ([]string, error) {
	if err := windows.CoInitializeEx(0, windows.COINIT_APARTMENTTHREADED); err == nil {
		defer windows.CoUninitialize()
	}
	const room = 1 << 17 // characters, for the names of many files
	names := make([]uint16, room)
	copy(names[:room-1], utf16.Encode([]rune(request.SaveAs)))
	dialog := openFileName{
		owner:       request.Parent,
		filter:      filterOf(request.Types),
		filterIndex: 1,
		file:        &names[0],
		maxFile:     room,
		initialDir:  wide(request.Folder),
		title:       wide(request.Title),
		flags:       explorerStyle | hideReadOnly | noChangeDir | pathMustExist,
	}
	dialog.size = uint32(unsafe.Sizeof(dialog))
	show := getOpenName
	switch {
	case request.isSave():
		show = getSaveName
		dialog.flags |= overwritePrompt
		dialog.defaultExtension = wide(strings.TrimPrefix(filepath.Ext(request.SaveAs), "."))
	case request.Several:
		dialog.flags |= fileMustExist | allowMultiSelect
	default:
		dialog.flags |= fileMustExist
	}
	if chosen, _, _ := show.Call(uintptr(unsafe.Pointer(&dialog))); chosen != 0 {
		return pathsIn(names, request.Several), nil
	}
	if code, _, _ := extendedError.Call(); code != 0 {
		return nil, fmt.Errorf("%w: error %#x", ErrUnsupported, code)
	}
	return nil, nil
}

// wide converts a text for Windows. It may hold zeros, which separate the parts of a list.
func wide(text string) *uint16 { return &utf16.Encode([]rune(text + "\x00"))[0] }

func filterOf(types []Type) *uint16 {
	if len(types) == 0 {
		return nil
	}
	var list strings.Builder
	for _, t := range types {
		list.WriteString(t.Title + "\x00" + strings.Join(t.patterns(), ";") + "\x00")
	}
	return wide(list.String())
}

// pathsIn reads one path, or a folder followed by the names of several files.
func pathsIn(names []uint16, several bool) []string {
	list, _, _ := strings.Cut(string(utf16.Decode(names)), "\x00\x00")
	parts := strings.Split(list, "\x00")
	if !several || len(parts) == 1 {
		return parts[:1]
	}
	var paths []string
	for _, name := range parts[1:] {
		if !filepath.IsAbs(name) { // the target of a shortcut comes as a whole path
			name = filepath.Join(parts[0], name)
		}
		paths = append(paths, name)
	}
	return paths
}
