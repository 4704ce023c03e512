// Package safefile writes files so that a failure, or a kill, leaves the old ones as they were.
package safefile

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"
)

// Output is a file to write.
type Output struct {
	Path  string
	Write func(io.Writer) error
}

// Stamp tells the versions of a file apart. It is zero for a file that is not there.
type Stamp struct {
	Modified time.Time
	size     int64
}

// StampOf returns the stamp of a file as it is now.
func StampOf(path string) Stamp {
	if info, err := os.Stat(path); err == nil {
		return Stamp{info.ModTime(), info.Size()}
	}
	return Stamp{}
}

// Original is a file as it was when work on it began.
type Original struct {
	path  string
	stamp Stamp
}

// Originals is the files that some work has read.
type Originals []Original

// Remember notes a file that is about to be read.
func (o *Originals) Remember(path string) { *o = append(*o, Original{path, StampOf(path)}) }

// Has reports whether a path names one of the originals.
func (o Originals) Has(path string) bool {
	_, found := o.find(path)
	return found
}

// find returns the original that a path names, however it is spelled.
func (o Originals) find(path string) (Original, bool) {
	for _, original := range o {
		if SameFile(original.path, path) {
			return original, true
		}
	}
	return Original{}, false
}

// Write writes all outputs beside their targets, and only then moves them into place.
// It follows symbolic links, and keeps the permissions of a file that it replaces.
func Write(ctx context.Context, outputs ...Output) error { return Originals{}.Write(ctx, outputs...) }

// Write is like [Write], but refuses to replace an original that another program has changed.
func (o Originals) Write(ctx context.Context, outputs ...Output) error {
	var files []tempFile
	for _, output := range outputs {
		files = append(files, newTempFile(output))
	}
	defer func() {
		for _, f := range files {
			_ = os.Remove(f.temporary) // gone already if all went well
		}
	}()
	stage := func(f tempFile) error { return f.stage(ctx) }
	// The first check saves needless work. The second makes sure that all files are replaced or none.
	if err := each(ctx, files, o.check, stage); err != nil {
		return err
	}
	release := o.hold(files)
	defer release()
	if err := each(ctx, files, o.check); err != nil {
		return err
	}
	return each(context.WithoutCancel(ctx), files, tempFile.replace)
}

// each takes all files through one step before the next.
func each(ctx context.Context, files []tempFile, steps ...func(tempFile) error) error {
	for _, step := range steps {
		for _, f := range files {
			err := whileInUse(time.Sleep, func() error { return step(f) })
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				return failure(f.Path, err)
			}
		}
	}
	return nil
}

// whileInUse tries a step again for about a second, as on Windows a virus scanner holds a new file for a moment.
func whileInUse(wait func(time.Duration), step func() error) error {
	const firstPause, lastPause = 10 * time.Millisecond, 640 * time.Millisecond
	err := step()
	for pause := firstPause; pause <= lastPause && errors.Is(cause(err), errInUse); pause *= 2 {
		wait(pause)
		err = step()
	}
	return err
}

func (o Originals) check(f tempFile) error {
	if original, found := o.find(f.target); found && StampOf(f.target) != original.stamp {
		return ErrChanged
	}
	return f.checkTarget()
}

// hold keeps another Espalier from replacing an original between the last check and the move.
func (o Originals) hold(files []tempFile) (release func()) {
	for _, f := range files {
		if _, found := o.find(f.target); found {
			return lock(filepath.Dir(f.target))
		}
	}
	return func() {}
}

// resolve follows symbolic links, also to a file that does not exist yet.
func resolve(path string) string {
	const mostLinks = 40 // as in Linux; more are a circle
	for range mostLinks {
		parent, name := filepath.Split(path) // not cleaned, as ".." after a link is not the link's folder
		if folder, err := filepath.EvalSymlinks(cmp.Or(parent, ".")); err == nil {
			path = filepath.Join(folder, name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Dir(path) + string(filepath.Separator) + target
		}
		path = target
	}
	return path
}

// HasOtherNames reports whether a file has hard links. They keep the old content when it is replaced.
func HasOtherNames(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // opening a pipe would wait
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return linkCount(file) > 1
}
