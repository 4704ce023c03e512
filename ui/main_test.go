package ui

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
)

// actionsRun says for each action of the menus whether a test has run it.
var actionsRun = struct {
	sync.Mutex
	byName map[string]bool
}{byName: map[string]bool{}}

// TestMain fails a run of all tests in which an action of the menus was never run.
func TestMain(m *testing.M) {
	status := m.Run()
	isGiven := func(name string) bool { return flag.Lookup(name).Value.String() != "" }
	if status == 0 && !slices.ContainsFunc([]string{"test.run", "test.skip", "test.list"}, isGiven) {
		for _, name := range slices.Sorted(maps.Keys(actionsRun.byName)) {
			if !actionsRun.byName[name] {
				fmt.Println("FAIL: no test runs", name)
				status = 1
			}
		}
	}
	os.Exit(status)
}

// watchActions notes the actions of a window as they run. Those of a random test do not count:
// it may miss one with the next seed.
func (u *user) watchActions(w *Window) {
	if strings.Contains(u.Name(), "Random") || slices.Contains(u.watched, w) {
		return
	}
	u.watched = append(u.watched, w)
	for _, m := range w.actions.menus {
		for _, a := range m.actions {
			if a == nil {
				continue
			}
			name, run := m.title+" › "+a.label, a.run
			noteAction(name, false)
			a.run = func() {
				noteAction(name, true)
				run()
			}
		}
	}
}

func noteAction(name string, hasRun bool) {
	actionsRun.Lock()
	defer actionsRun.Unlock()
	actionsRun.byName[name] = actionsRun.byName[name] || hasRun
}
