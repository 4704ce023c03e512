package main

import (
	"errors"
	"fmt"

	"espalier/tree"
)

// withAdvice returns the text of an error or a note, followed by the flag that helps, if there is one.
func withAdvice(err error) string {
	problem, _ := errors.AsType[tree.Problem](err) // any other error has no remedy
	if advice := tableAdvice(err, adviceFor(problem)); advice != "" {
		return err.Error() + "; " + advice
	}
	return err.Error()
}

func adviceFor(problem tree.Problem) string {
	switch problem.Remedy {
	case tree.KeepRow:
		return fmt.Sprintf("--keep-rows %d reads it", problem.Position.Line)
	case tree.DecideRow:
		return fmt.Sprintf("--keep-rows %d reads it, and --skip-rows %[1]d leaves it out", problem.Position.Line)
	case tree.DecideHeader:
		return fmt.Sprintf("add --header-row %d, or --header-row none", problem.Position.Line)
	default:
		return flagAdvice[problem.Remedy]
	}
}

var flagAdvice = map[tree.Remedy]string{
	tree.ChooseEncoding:     "for example, add --encoding windows-1252 or --encoding gbk",
	tree.ChooseSheet:        "--sheet picks another",
	tree.ChooseNoSheet:      "leave out --sheet",
	tree.DecideSheet:        "--sheet picks one",
	tree.ChooseHeader:       "--header-row with the number of this row reads it instead",
	tree.ConfirmTable:       "if it is one, --as tests or --as model reads it",
	tree.ChooseLayout:       "--as chooses another layout",
	tree.ConfirmHeader:      "--header-row confirms this one",
	tree.ReadAsTests:        "--as tests reads a test from each row",
	tree.ReadAsModel:        "--as model reads only the classes",
	tree.ChooseClassColumns: "--columns names those that do",
	tree.ChooseExtraColumns: "--extra names columns that hold none",
	tree.MergeSpellings:     "--merge-spellings makes them one",
	tree.SkipUnknownClasses: "--skip-unknown leaves such choices open",
	tree.GiveModel:          "--model gives a tree for the table",
	tree.RaiseMemoryLimit:   "--memory sets the limit",
	tree.ChangeGoal:         "'espalier-cli update' with --cover or --where changes the goal",
	tree.Replan:             "'espalier-cli results --replan --each-class' makes room among the tests that are not run",
	tree.GiveRest:           "--max-tests or --max-duration says what is left for the round",
	tree.CompareAlways:      "--comparison always includes them",
}
