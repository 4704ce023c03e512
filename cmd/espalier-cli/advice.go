package main

import (
	"errors"
	"fmt"

	"espalier/tree"
)

// withAdvice returns the text of an error or a note, followed by the flag that helps, if there is one.
func withAdvice(err error) string {
	problem, _ := errors.AsType[tree.Problem](err) // any other error has no remedy
	if advice := adviceFor(problem); advice != "" {
		return err.Error() + "; " + advice
	}
	return err.Error()
}

func adviceFor(problem tree.Problem) string {
	switch problem.Remedy {
	case tree.KeepRow:
		return fmt.Sprintf("--keep-rows %d reads it", problem.Position.Line)
	case tree.SkipRow:
		return fmt.Sprintf("--skip-rows %d leaves it out", problem.Position.Line)
	default:
		return flagAdvice[problem.Remedy]
	}
}

var flagAdvice = map[tree.Remedy]string{
	tree.ChooseEncoding:     "for example, add --encoding windows-1252 or --encoding gbk",
	tree.ChooseSheet:        "--sheet picks another",
	tree.ChooseNoSheet:      "leave out --sheet",
	tree.ConfirmHeader:      "--header-row confirms this one",
	tree.ReadAsTests:        "--as tests reads a test from each row",
	tree.ReadAsModel:        "--as model reads only the classes",
	tree.ChooseClassColumns: "--columns names those that do",
	tree.ChooseExtraColumns: "--extra names columns that hold none",
	tree.MergeSpellings:     "--merge-spellings makes them one",
	tree.SkipUnknownClasses: "--skip-unknown leaves such choices open",
	tree.GiveModel:          "--model gives a tree for the table",
	tree.RaiseMemoryLimit:   "--memory sets the limit",
	tree.CompareAlways:      "--comparison always includes them",
}
