//go:build unix

package safefile_test

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"espalier/internal/safefile"
)

func TestAFullDisk(t *testing.T) {
	path := oldFile(t)
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
	err := safefile.Write(t.Context(), writing(path, strings.Repeat("x", 2<<20), nil))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	wantRefusal(t, path, err, "larger than the system allows")

	full := &os.PathError{Op: "write", Path: "temporary", Err: syscall.ENOSPC}
	wantRefusal(t, path, safefile.Write(t.Context(), writing(path, "x", full)), "the disk is full")
}

func TestAReadOnlyFolder(t *testing.T) {
	path := oldFile(t)
	folder := filepath.Dir(path)
	must(t, os.Chmod(path, 0o666))
	must(t, os.Chmod(folder, 0o555))
	defer func() { must(t, os.Chmod(folder, 0o755)) }()
	if os.Geteuid() == 0 { // who may write anywhere
		const nobody = 65534
		must(t, os.Chmod(filepath.Dir(folder), 0o755))
		if err := syscall.Seteuid(nobody); err != nil {
			t.Skip("cannot give up root's rights:", err)
		}
		defer func() { must(t, syscall.Seteuid(0)) }()
	}
	wantRefusal(t, path, safefile.Write(t.Context(), writing(path, "x", nil)), "its folder is read-only")
}

func TestAWorkbookThatAnOfficeProgramHasOpen(t *testing.T) {
	programs := map[string]string{"~$old.xlsx": "open in Excel", ".~lock.old.xlsx#": "open in LibreOffice"}
	for name, program := range programs {
		path := oldFile(t)
		owner := filepath.Join(filepath.Dir(path), name)
		must(t, os.WriteFile(owner, nil, 0o600))
		err := safefile.Write(t.Context(), writing(path+".csv", "x", nil), writing(path, "x", nil))
		must(t, os.Remove(owner))
		wantRefusal(t, path, err, program)
		must(t, safefile.Write(t.Context(), writing(path, "after", nil)))
	}
}

func TestOfSeveralWhoReadOneVersionOnlyOneWrites(t *testing.T) {
	path := oldFile(t)
	var read safefile.Originals
	read.Remember(path)
	var staged, done sync.WaitGroup
	results := make([]error, 8)
	staged.Add(len(results))
	for i := range results {
		done.Go(func() {
			results[i] = read.Write(t.Context(), safefile.Output{Path: path, Write: func(w io.Writer) error {
				staged.Done()
				staged.Wait()
				_, err := io.WriteString(w, "a new version")
				return err
			}})
		})
	}
	done.Wait()
	written := 0
	for _, err := range results {
		if err == nil {
			written++
		}
	}
	if written != 1 {
		t.Errorf("%d wrote: %v", written, results)
	}
}

func TestAKillInMidSave(t *testing.T) {
	const variable = "SAFEFILE_TEST_VICTIM"
	if path := os.Getenv(variable); path != "" {
		must(t, safefile.Write(context.Background(), safefile.Output{Path: path, Write: func(w io.Writer) error {
			_, _ = w.Write(make([]byte, 1<<20))
			_, _ = os.Stdout.WriteString("halfway\n")
			time.Sleep(time.Hour)
			return nil
		}}))
	}
	path := oldFile(t)
	victim := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	victim.Env = append(os.Environ(), variable+"="+path)
	said, err := victim.StdoutPipe()
	must(t, err)
	must(t, victim.Start())
	_, err = bufio.NewReader(said).ReadString('\n')
	must(t, victim.Process.Kill())
	_ = victim.Wait()
	must(t, err)

	leftovers, _ := filepath.Glob(filepath.Join(filepath.Dir(path), ".*.tmp"))
	if data, _ := os.ReadFile(path); string(data) != "before" || len(leftovers) != 1 {
		t.Fatalf("the file holds %q, beside %v", data, leftovers)
	}
	for _, age := range []time.Duration{time.Minute, 48 * time.Hour} {
		must(t, os.Chtimes(leftovers[0], time.Time{}, time.Now().Add(-age)))
		must(t, safefile.Write(t.Context(), writing(path, "after", nil)))
		if _, err := os.Stat(leftovers[0]); (err == nil) != (age == time.Minute) {
			t.Errorf("a temporary file that is %v old: %v", age, err)
		}
	}
}
