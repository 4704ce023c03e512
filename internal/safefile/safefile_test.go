package safefile_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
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
	old := filepath.Join(dir, "old")
	fresh := filepath.Join(dir, "fresh")
	must(t, os.WriteFile(old, []byte("before"), 0o600))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, err := range map[string]error{
		"writer fails": safefile.Write(t.Context(),
			writing(old, "x", nil), writing(fresh, "x", errors.New("disk full"))),
		"no folder": safefile.Write(t.Context(),
			writing(old, "x", nil), writing(filepath.Join(dir, "no", "f"), "x", nil)),
		"a folder":  safefile.Write(t.Context(), writing(old, "x", nil), writing(dir, "x", nil)),
		"cancelled": safefile.Write(cancelled, writing(old, "x", nil)),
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
	target := filepath.Join(dir, "target")
	link := filepath.Join(dir, "link")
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

func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "old.xlsx")
	must(t, os.WriteFile(path, []byte("before"), 0o600))
	return path
}

// wantRefusal checks the message, and that the old file is as it was, and alone.
func wantRefusal(t *testing.T, path string, err error, message string) {
	t.Helper()
	prefix := path + ": cannot be written: "
	if err == nil || !strings.HasPrefix(err.Error(), prefix) || !strings.Contains(err.Error(), message) {
		t.Errorf("got %v, want %q", err, message)
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	if data, _ := os.ReadFile(path); string(data) != "before" || len(entries) != 1 {
		t.Errorf("the file holds %q, and the folder %v", data, entries)
	}
}

func TestAnOriginalThatChangesMeanwhileIsKept(t *testing.T) {
	path := oldFile(t)
	must(t, os.WriteFile(path, []byte("first version"), 0o600))
	t.Chdir(filepath.Dir(path))
	var read safefile.Originals
	read.Remember(filepath.Base(path))
	changeOriginal := func(io.Writer) error { return os.WriteFile(path, []byte("before"), 0o600) }
	err := read.Write(t.Context(), safefile.Output{Path: path, Write: changeOriginal})
	wantRefusal(t, path, err, "another program has changed it")
	must(t, read.Write(t.Context(), writing(path+".csv", "any other file", nil)))
}

func TestStopDoesNotWaitForAWriter(t *testing.T) {
	path := oldFile(t)
	ctx, stop := context.WithCancel(t.Context())
	err := safefile.Write(ctx, safefile.Output{Path: path, Write: func(io.Writer) error {
		stop()
		<-t.Context().Done()
		return nil
	}})
	if entries, _ := os.ReadDir(filepath.Dir(path)); !errors.Is(err, context.Canceled) || len(entries) != 1 {
		t.Errorf("got %v, and the folder holds %v", err, entries)
	}
}
