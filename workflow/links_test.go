//go:build unix

package workflow_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

func TestSavingToALink(t *testing.T) {
	doc := treetest.Parse(t, "A: a1, a2\nB: b1, b2")
	t.Chdir(t.TempDir())
	check(os.Mkdir("shared", 0o700))
	var notes []string
	job := workflow.Job{Note: func(note tree.Problem) { notes = append(notes, note.Error()) }}
	stored := filepath.Join("shared", "stored.espalier")

	check(os.Symlink(stored, "dangling.espalier"))
	check(job.Save(t.Context(), doc, "dangling.espalier"))
	target, _ := os.Readlink("dangling.espalier")
	if target != stored || !strings.Contains(string(must(os.ReadFile(stored))), "a1") || len(notes) > 0 {
		t.Errorf("the link leads to %q, with the notes %q", target, notes)
	}

	check(os.Link(stored, "hard.espalier"))
	check(job.Save(t.Context(), doc, "hard.espalier"))
	if len(notes) != 1 || !strings.HasPrefix(notes[0], "hard.espalier: this file had a hard link") {
		t.Errorf("the notes are %q", notes)
	}

	check(os.Symlink("circle.espalier", "circle.espalier"))
	if err := job.Save(t.Context(), doc, "circle.espalier"); err == nil || !strings.Contains(err.Error(), "to itself") {
		t.Errorf("a circle of links gives %v", err)
	}
}
