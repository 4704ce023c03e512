package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// hasJSON is the script command "json PATH TEXT", which checks the JSON on standard output. See [valuesAt].
func hasJSON(script *testscript.TestScript, _ bool, args []string) {
	if got := valuesAt(script, args[0]); got != args[1] {
		script.Fatalf("%s is %q, not %q", args[0], got, args[1])
	}
}

// setFromJSON is the script command "setjson VARIABLE PATH".
func setFromJSON(script *testscript.TestScript, _ bool, args []string) {
	script.Setenv(args[0], valuesAt(script, args[1]))
}

// valuesAt lists the values at a path such as rounds/id=R1/runs/status, with commas between them and in their order.
// A list stands for all its items, KEY=TEXT keeps those that match, and count counts them. Numbers have 3 digits.
func valuesAt(script *testscript.TestScript, path string) string {
	var root any
	script.Check(json.Unmarshal([]byte(script.ReadFile("stdout")), &root))
	values := []any{root}
	for step := range strings.SplitSeq(path, "/") {
		key, text, isFilter := strings.Cut(step, "=")
		switch {
		case step == "count":
			return strconv.Itoa(len(values))
		case isFilter:
			values = slices.DeleteFunc(values, func(value any) bool { return textOf(under(key, value)) != text })
		default:
			values = under(key, values...)
		}
	}
	return textOf(values)
}

func under(key string, objects ...any) []any {
	var values []any
	for _, object := range objects {
		switch value := object.(map[string]any)[key].(type) {
		case nil:
		case []any:
			values = append(values, value...)
		default:
			values = append(values, value)
		}
	}
	return values
}

func textOf(values []any) string {
	var texts []string
	for _, value := range values {
		if number, isNumber := value.(float64); isNumber {
			value = fmt.Sprintf("%.3g", number)
		}
		texts = append(texts, fmt.Sprint(value))
	}
	return strings.Join(texts, ",")
}
