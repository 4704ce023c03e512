package junit

import (
	"cmp"
	"slices"
	"strings"

	"espalier/format/markup"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

// MaxMessage is how many characters of a message are kept. A stack trace does not belong into a document.
const MaxMessage = 500

// statusWords has the values of the attribute "status", which only some runners write.
var statusWords = map[string]tree.Status{
	"": tree.Passed, "passed": tree.Passed, "pass": tree.Passed, "run": tree.Passed, "success": tree.Passed,
	"failed": tree.Failed, "fail": tree.Failed, "failure": tree.Failed, "error": tree.Failed, "hook_error": tree.Failed,
	"undefined": tree.Blocked, "pending": tree.Blocked, "ambiguous": tree.Blocked,
	"skipped": tree.Skipped, "notrun": tree.Skipped, "disabled": tree.Skipped, "untested": tree.Skipped,
}

// outcomeOf returns the worst that a test case says of itself, with the first message for that.
func outcomeOf(testcase markup.Element) (status tree.Status, message string) {
	status = tree.Passed
	for child := range testcase.Children() {
		said, prefix := statusOf(child)
		if said != tree.NotRun && (runs.IsWorse(said, status) || said == status && message == "") {
			status = said
			message = prefix + messageOf(child)
		}
	}
	word := strings.ToLower(strings.TrimSpace(testcase.Attribute("status")))
	switch said, isKnown := statusWords[word]; {
	case status == tree.Failed || status == tree.Blocked: // behave calls a scenario with an undefined step failed
	case !isKnown && status == tree.Passed:
		status, message = tree.NotRun, word
	case runs.IsWorse(said, status):
		status = said
	}
	return status, wording.Clip(message, MaxMessage)
}

// statusOf returns what an element within a test case says, if anything, with the words to put before its message.
func statusOf(element markup.Element) (status tree.Status, prefix string) {
	switch element.Name {
	case "failure", "error", "rerunFailure", "rerunError":
		// Gherkin runners report a step that has no code yet as an error. That says nothing of the system under test.
		if kind := statusWords[element.Attribute("type")]; kind == tree.Blocked {
			return kind, "A step is " + element.Attribute("type") + ": "
		} else if kind == tree.Skipped { // godog lists the steps after the one that stopped a scenario
			return kind, ""
		}
		return tree.Failed, ""
	case "skipped":
		return tree.Skipped, ""
	case "flakyFailure", "flakyError":
		return tree.Passed, "Passed on a rerun, after: "
	default:
		return tree.NotRun, ""
	}
}

// messageOf takes the text of an element where its message says nothing, as with Go's tools.
func messageOf(element markup.Element) string {
	message := plainText(element.Attribute("message"))
	if !slices.Contains([]string{"", "Failed", "Skipped"}, message) {
		return message
	}
	var lines []string
	for line := range strings.Lines(element.Text()) {
		line = strings.TrimSpace(line)
		if !strings.HasPrefix(line, "=== ") && !strings.HasPrefix(line, "--- ") && len(lines) < MaxMessage {
			lines = append(lines, line)
		}
	}
	return cmp.Or(plainText(strings.Join(lines, " ")), plainText(element.Attribute("type")))
}

func plainText(text string) string {
	return wording.OneLine(wording.WithoutControls(wording.Clip(text, 8*MaxMessage))) // much of it may be indentation
}
