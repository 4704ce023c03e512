package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var (
	shellBlock  = regexp.MustCompile("(?s)```sh\n(.*?)```")
	commandLine = regexp.MustCompile(`(?m)^(?:bin/| *)espalier-cli ([a-z]+ [^>#\n]*)`)
	commandName = regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`)
	link        = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
)

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func manualPages(t *testing.T) []string {
	t.Helper()
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatal("there is no manual: ", err)
	}
	return append(pages, "../../README.md")
}

func help(t *testing.T, args ...string) string {
	t.Helper()
	text, err := exec.Command("espalier-cli", append(args, "--help")...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// Each block of commands runs from top to bottom, among fresh copies of the files in testdata/manual.
func TestTheCommandsOfTheManualAndTheHelpRun(t *testing.T) {
	blocks := map[string]string{}
	for _, page := range manualPages(t) {
		for i, block := range shellBlock.FindAllStringSubmatch(contentOf(t, page), -1) {
			blocks[fmt.Sprint(filepath.Base(page), "-", i+1)] = block[1]
		}
	}
	for _, command := range commandName.FindAllStringSubmatch(help(t), -1) {
		if _, examples, has := strings.Cut(help(t, command[1]), "Examples:"); has {
			blocks["help-"+command[1]] = examples
		}
	}
	setUp, files, _ := strings.Cut(contentOf(t, "testdata/manual/files.txtar"), "\n\n")
	for _, example := range []string{"assets/examples/checkout.espalier", "assets/examples/washing-machine.espalier"} {
		files += "-- " + example + " --\n" + contentOf(t, "../../"+example)
	}
	dir := t.TempDir()
	commands := 0
	for name, block := range blocks {
		var script strings.Builder
		for _, line := range commandLine.FindAllStringSubmatch(block, -1) {
			commands++
			fmt.Fprintln(&script, "exec espalier-cli", strings.ReplaceAll(line[1], `"`, "'"))
		}
		if script.Len() == 0 {
			continue
		}
		archive := setUp + "\n" + script.String() + files
		if err := os.WriteFile(filepath.Join(dir, name+".txtar"), []byte(archive), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if commands < 30 {
		t.Fatalf("only %d commands were found", commands)
	}
	testscript.Run(t, testscript.Params{Dir: dir, Cmds: scriptCommands})
}

func TestTheLinksOfTheManualAreValid(t *testing.T) {
	anchorOf := strings.NewReplacer(" ", "-", "`", "", ",", "", "'", "", ":", "")
	for _, page := range manualPages(t) {
		for _, found := range link.FindAllStringSubmatch(contentOf(t, page), -1) {
			target := filepath.Join(filepath.Dir(page), found[1])
			if found[1] == "" {
				target = page
			}
			text := anchorOf.Replace(strings.ToLower(contentOf(t, target)))
			if found[2] != "" && !strings.Contains(text, "#-"+found[2]+"\n") {
				t.Errorf("%s links to %s, which has no such heading", page, found[0])
			}
		}
	}
}
