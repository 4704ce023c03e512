package safefile_test

import (
	"testing"

	"golang.org/x/sys/windows"

	"espalier/internal/safefile"
)

func TestAWorkbookThatAnOfficeProgramHasOpen(t *testing.T) {
	path := oldFile(t)
	name, err := windows.UTF16PtrFromString(path)
	must(t, err)
	asExcelDoes, err := windows.CreateFile(name, windows.GENERIC_READ|windows.GENERIC_WRITE,
		windows.FILE_SHARE_READ, nil, windows.OPEN_EXISTING, 0, 0)
	must(t, err)
	err = safefile.Write(t.Context(), writing(path+".csv", "x", nil), writing(path, "x", nil))
	must(t, windows.CloseHandle(asExcelDoes))
	wantRefusal(t, path, err, "such as Excel, has it open")
	must(t, safefile.Write(t.Context(), writing(path, "after", nil)))
}
