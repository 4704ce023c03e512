package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"espalier/export"
	"espalier/format"
	"espalier/tree"
)

// inputEndings only guide completion; a file is read by its content, whatever its name.
var inputEndings = []string{
	"espalier", "pict", "txt", "acts", "cte", "testona", "xml", "mm", "md", "yaml", "yml", "json",
	"csv", "tsv", "xlsx", "xlsm",
}

// encodings are the most common of those that --encoding takes.
var encodings = []string{
	"utf-8",
	"utf-16le",
	"windows-1250",
	"windows-1251",
	"windows-1252",
	"gbk",
	"big5",
	"shift_jis",
	"euc-kr",
}

// choiceFlag is a flag with the values that a shell should offer.
type choiceFlag struct {
	setter
	values []string
}

// Type is what the help shows after the flag, unless its usage names that.
func (o choiceFlag) Type() string { return strings.Join(o.values, "|") }

// registerCompletion tells shells what a command's files and flags may be.
func (s *invocation) registerCompletion(command *cobra.Command) {
	command.ValidArgsFunction = func(_ *cobra.Command, files []string, _ string) ([]string, cobra.ShellCompDirective) {
		if command.ValidateArgs(files) == nil && command.ValidateArgs(append(files, "")) != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return inputEndings, cobra.ShellCompDirectiveFilterFileExt
	}
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		// This fails only for an unknown or repeated name.
		_ = command.RegisterFlagCompletionFunc(flag.Name, s.completionOf(flag))
	})
}

func (s *invocation) completionOf(flag *pflag.Flag) cobra.CompletionFunc {
	if offered, ok := flag.Value.(choiceFlag); ok {
		return words(offered.values)
	}
	switch flag.Name {
	case "encoding":
		return words(encodings)
	case "log":
		return cobra.FixedCompletions([]string{"csv", "tsv", "txt", "xlsx"}, cobra.ShellCompDirectiveFilterFileExt)
	case "model":
		return cobra.FixedCompletions(inputEndings, cobra.ShellCompDirectiveFilterFileExt)
	case "output":
		var endings []string
		for _, written := range export.Formats() {
			endings = append(endings, strings.TrimPrefix(string(written), "."))
		}
		return cobra.FixedCompletions(endings, cobra.ShellCompDirectiveFilterFileExt)
	case "suite":
		return s.suiteNamesOr(cobra.NoFileCompletions)
	case "round":
		return s.roundNames
	case "keep":
		return s.suiteNamesOr(cobra.FixedCompletions(inputEndings, cobra.ShellCompDirectiveFilterFileExt))
	default:
		return cobra.NoFileCompletions
	}
}

func words(values []string) cobra.CompletionFunc {
	return cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp|cobra.ShellCompDirectiveKeepOrder)
}

// suiteNamesOr offers the suites of the command's document, if any starts with what has been typed.
func (s *invocation) suiteNamesOr(otherwise cobra.CompletionFunc) cobra.CompletionFunc {
	return func(command *cobra.Command, files []string, typed string) ([]string, cobra.ShellCompDirective) {
		names := startingWith(unquoted.Replace(typed), s.firstDocument(files).SuiteNames())
		if len(names) == 0 {
			return otherwise(command, files, typed)
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}

// roundNames offers the rounds of the suite that --suite names, or else of the last.
func (s *invocation) roundNames(_ *cobra.Command, files []string, typed string) ([]string, cobra.ShellCompDirective) {
	doc := s.firstDocument(files)
	suite, err := findSuite("", doc, s.suite)
	if err != nil {
		suite = doc.LastSuite().Fingerprint
	}
	var names []string
	for _, round := range doc.RoundsOf(suite) {
		names = append(names, round.Title())
	}
	return startingWith(unquoted.Replace(typed), names), cobra.ShellCompDirectiveNoFileComp
}

// firstDocument reads the first of the files. The document is empty if that fails.
func (s *invocation) firstDocument(files []string) *tree.Document {
	if len(files) == 0 {
		return &tree.Document{}
	}
	file, err := format.Open(files[0], format.Options{Encoding: s.encoding})
	if err != nil {
		return &tree.Document{}
	}
	return file.Document
}

func startingWith(start string, names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, start) })
}

var unquoted = strings.NewReplacer(`\`, "", `"`, "", "'", "")

// bashQuoting follows Cobra's script, which leaves the spaces in the common start of several names unquoted.
const bashQuoting = `
__espalier-cli_quote_suites() {
    __start_espalier-cli "$@"
    if ((${#COMPREPLY[@]} > 1)) && [[ ${COMP_WORDS[*]:0:COMP_CWORD} =~ --(suite|keep|round)( =)?$ ]]; then
        compopt -o filenames
    fi
}
complete -o default -F __espalier-cli_quote_suites espalier-cli
`

// addCompletion adds the command that prints a shell's script, once root has all others.
func (s *invocation) addCompletion(root *cobra.Command) {
	for _, command := range root.Commands() {
		s.registerCompletion(command)
	}
	root.InitDefaultCompletionCmd("completion")
	if bash, _, err := root.Find([]string{"completion", "bash"}); err == nil {
		bash.PostRun = func(*cobra.Command, []string) { fmt.Print(bashQuoting) }
	}
}
