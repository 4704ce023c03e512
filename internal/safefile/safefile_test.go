package safefile_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"espalier/internal/safefile"
)

func writing(path, text string, result error) safefile.Output {
	return safefile.Output{Path: path, Write: func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, result)
	}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFailureTouchesNoFile(t *testing.T) {
	dir := t.TempDir()
	old, fresh := filepath.Join(dir, "old"), filepath.Join(dir, "fresh")
	must(t, os.WriteFile(old, []byte("before"), 0o600))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, err := range map[string]error{
		"writer fails": safefile.Write(t.Context(), writing(old, "x", nil), writing(fresh, "x", errors.New("disk full"))),
		"no folder":    safefile.Write(t.Context(), writing(old, "x", nil), writing(filepath.Join(dir, "no", "f"), "x", nil)),
		"a folder":     safefile.Write(t.Context(), writing(old, "x", nil), writing(dir, "x", nil)),
		"cancelled":    safefile.Write(cancelled, writing(old, "x", nil)),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	entries, _ := os.ReadDir(dir)
	if data, _ := os.ReadFile(old); string(data) != "before" || len(entries) != 1 {
		t.Errorf("the file holds %q, and the folder %v", data, entries)
	}
}

func TestLinksAndPermissionsSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and Unix permissions")
	}
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	must(t, os.WriteFile(target, nil, 0o600))
	must(t, os.Chmod(target, 0o664))
	must(t, os.Symlink(target, link))
	must(t, safefile.Write(t.Context(), writing(link, "after", nil)))
	info, err := os.Lstat(target)
	must(t, err)
	if data, _ := os.ReadFile(target); string(data) != "after" || info.Mode() != 0o664 {
		t.Errorf("the target holds %q, with mode %v", data, info.Mode())
	}
	must(t, os.Chmod(target, 0o444))
	if err := safefile.Write(t.Context(), writing(link, "again", nil)); err == nil {
		t.Error("a read-only file was replaced")
	}
}
