package editor

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"espalier/format"
	"espalier/format/native"
	"espalier/internal/safefile"
	"espalier/tree"
	"espalier/workflow"
)

// recoveryDelay is the time from an edit to the writing of the draft, so that quick edits share one write.
const recoveryDelay = 3 * time.Second

// A draft is a folder with these files. Its window holds a lock beside it, which the system
// frees when the process ends, so a draft whose lock is free was left by a crash.
const (
	draftDocument = "draft.espalier"
	draftLabel    = "label.json"
	lockEnding    = ".lock"
)

// Draft is unsaved work that a crash left behind.
type Draft struct {
	Name string
	// Path is the document's own file, if it had one.
	Path string
	Time time.Time
	// Typed describes the text that was in fields, and that the document could not take.
	Typed []string

	dir string
}

type recovery struct {
	root, dir string
	timer     *time.Timer
	lock      *flock.Flock
	failed    bool // so that the user is told only once
	closed    bool

	forms []Form
	// typingTimer looks at the forms from time to time. typed is what they held for the latest draft.
	typingTimer *time.Timer
	typed       []Typed

	// mutex orders the writing and removing of the draft; of those, only the latest counts.
	mutex  sync.Mutex
	latest atomic.Int64
}

func newRecovery(root string) *recovery {
	dir := filepath.Join(root, rand.Text())
	return &recovery{root: root, dir: dir, lock: flock.New(dir + lockEnding)}
}

// keepForRecovery makes sure that the draft soon matches the document, or is gone if that is saved.
func (e *Editor) keepForRecovery() {
	r := e.recovery
	switch {
	case !e.IsUnsaved() && r.latest.Load() > 0:
		e.WriteDraft()
	case e.IsUnsaved() && r.timer == nil:
		r.timer = time.AfterFunc(recoveryDelay, func() {
			e.post(func() {
				if r.timer != nil {
					r.timer = nil
					e.WriteDraft()
				}
			})
		})
	}
}

// watchTyping keeps the draft up with the text in the forms, which change without an edit.
func (e *Editor) watchTyping() {
	r := e.recovery
	if r.typingTimer != nil {
		return
	}
	r.typingTimer = time.AfterFunc(recoveryDelay, func() {
		e.post(func() {
			if r.closed {
				return
			}
			isSame := func(a, b Typed) bool { return a.Text == b.Text && a.Is(b.Target) }
			if !slices.EqualFunc(e.Typed(), r.typed, isSame) {
				e.WriteDraft()
			}
			r.typingTimer.Reset(recoveryDelay)
		})
	})
}

// WriteDraft brings the draft up to date at once, in the background.
func (e *Editor) WriteDraft() {
	r := e.recovery
	update := e.draftUpdate()
	e.inBackground(func() func() {
		err := update()
		return func() {
			if err != nil && !r.failed {
				r.failed = true
				warning := errors.New("unsaved work cannot be kept safe from a crash, so save often")
				e.OnError(errors.Join(warning, err))
			}
		}
	})
}

// WriteDraftNow keeps the very last edits of a window that was ended without a question, as by a signal or a logout.
func (e *Editor) WriteDraftNow() {
	if !e.recovery.closed {
		_ = e.draftUpdate()() // there is no one left to tell
	}
}

// draftUpdate returns the work that makes the draft match the present document and the typed text.
// Any goroutine may run it.
func (e *Editor) draftUpdate() func() error {
	r := e.recovery
	r.typed = e.Typed()
	withTyped := e.withTyped(r.typed)
	label := Draft{Name: e.Document().Name(), Path: e.file.path, Time: time.Now()}
	isUnsaved := e.IsUnsaved() || len(r.typed) > 0
	version := r.latest.Add(1)
	return func() error {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		switch {
		case version != r.latest.Load():
			return nil
		case isUnsaved:
			var doc *tree.Document
			doc, label.Typed = withTyped()
			return r.write(doc, label)
		default:
			return removeDraft(r.dir)
		}
	}
}

func (r *recovery) write(doc *tree.Document, label Draft) error {
	if err := os.MkdirAll(r.dir, 0o700); err != nil {
		return err
	}
	if _, err := r.lock.TryLock(); err != nil {
		return err
	}
	return safefile.Write(context.Background(), safefile.Output{
		Path: filepath.Join(r.dir, draftDocument),
		Write: func(w io.Writer) error {
			return native.WriteUnchecked(w, doc)
		},
	}, safefile.Output{
		Path:  filepath.Join(r.dir, draftLabel),
		Write: func(w io.Writer) error { return json.NewEncoder(w).Encode(label) },
	})
}

// Close ends all work, and removes the draft: the user has saved or discarded what it holds.
func (e *Editor) Close() {
	e.Insights.stop()
	r := e.recovery
	if r.timer != nil {
		r.timer.Stop()
		r.timer = nil
	}
	if r.typingTimer != nil {
		r.typingTimer.Stop()
	}
	r.closed = true
	r.latest.Add(1)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	_ = r.lock.Close()
	Draft{dir: r.dir}.Discard()
}

// Drafts lists the unsaved work that crashes have left.
func (e *Editor) Drafts() []Draft {
	entries, _ := os.ReadDir(e.recovery.root) // no folder, no drafts
	var drafts []Draft
	for _, entry := range entries {
		draft := Draft{dir: filepath.Join(e.recovery.root, entry.Name())}
		label, err := os.ReadFile(filepath.Join(draft.dir, draftLabel))
		if err != nil {
			continue
		}
		if err := json.Unmarshal(label, &draft); err != nil {
			continue
		}
		lock := flock.New(draft.dir + lockEnding)
		if isFree, _ := lock.TryLock(); isFree {
			drafts = append(drafts, draft)
		}
		_ = lock.Close()
	}
	return drafts
}

// Discard removes a draft. One that cannot be removed is offered again.
func (d Draft) Discard() {
	_ = removeDraft(d.dir)
	_ = os.Remove(d.dir + lockEnding)
}

// removeDraft stands in for os.RemoveAll, which needs a call of Windows that Wine lacks.
func removeDraft(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
	}
	return errors.Join(err, os.Remove(dir))
}

// Recover replaces the document with a draft's, as unsaved changes to its file.
func (e *Editor) Recover(draft Draft, done func(Outcome)) {
	r := e.recovery
	e.start("Recovering", true, func(context.Context, workflow.Job) (func() string, error) {
		read, err := format.Open(filepath.Join(draft.dir, draftDocument), format.Options{})
		if err != nil {
			return nil, err
		}
		// The old draft is removed only after this window has its own.
		r.latest.Add(1)
		r.mutex.Lock()
		defer r.mutex.Unlock()
		if err := r.write(read.Document, draft); err == nil {
			draft.Discard()
		}
		from := file{path: draft.Path, origin: draft.Path, saved: neverSaved, noticed: safefile.StampOf(draft.Path)}
		if from.noticed.Modified.Before(draft.Time) {
			from.stamp = from.noticed // otherwise, saving first asks whether to overwrite it
		}
		return func() string {
			var notes []tree.Problem
			for _, typed := range draft.Typed {
				notes = append(notes, tree.Position{}.Problemf("this was typed, but not entered. %s", typed))
			}
			e.load(read.Document, notes, from)
			if len(notes) > 0 {
				return "Recovered the unsaved work. Problems has the text that was typed, but not entered."
			}
			return "Recovered the unsaved work"
		}, nil
	}, done)
}
