package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"espalier-cli": main})
}

var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	"exits":      exits,
	"replace":    replace,
	"fill":       fill,
	"addrow":     addRow,
	"addcolumn":  addColumn,
	"dropcolumn": dropColumn,
	"cell":       cell,
	"json":       hasJSON,
	"setjson":    setFromJSON,
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: scriptCommands,
	})
}

// Each script in testdata/results starts among the files in testdata/results/files.
func TestResults(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   "testdata/results",
		Cmds:  scriptCommands,
		Setup: func(env *testscript.Env) error { return os.CopyFS(env.WorkDir, os.DirFS("testdata/results/files")) },
	})
}

// exits is the script command "exits STATUS ARGUMENTS...", which runs espalier-cli.
func exits(script *testscript.TestScript, _ bool, args []string) {
	status := 0
	if exit, ok := errors.AsType[*exec.ExitError](script.Exec("espalier-cli", args[1:]...)); ok {
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		script.Fatalf("the exit status is %d", status)
	}
}

// replace is the script command "replace FILE OLD NEW", in whose texts \n is a line break.
func replace(script *testscript.TestScript, _ bool, args []string) {
	text := script.ReadFile(args[0])
	old := strings.ReplaceAll(args[1], `\n`, "\n")
	if !strings.Contains(text, old) {
		script.Fatalf("there is no %q in\n%s", old, text)
	}
	text = strings.ReplaceAll(text, old, strings.ReplaceAll(args[2], `\n`, "\n"))
	script.Check(os.WriteFile(script.MkAbs(args[0]), []byte(text), 0o600))
}
