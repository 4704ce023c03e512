//go:build smoke

package smoke

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"
)

// browser is one tab of a headless Chromium. It speaks the DevTools protocol over pipes, so it needs no port.
type browser struct {
	*testing.T
	commands *os.File
	answers  *bufio.Reader
	session  string
	calls    int
	events   []message
}

type object = map[string]any

type message struct {
	ID                    int
	Method                string
	Params, Result, Error json.RawMessage
}

func (b *browser) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// newBrowser starts Chromium, perhaps with further variables in its environment.
func newBrowser(t *testing.T, environment ...string) *browser {
	b := &browser{T: t}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--user-data-dir=" + t.TempDir(),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // or it refuses to start
	}
	program, err := exec.LookPath("chromium")
	if err != nil {
		program = "chromium-browser"
	}
	theirCommands, commands, err := os.Pipe()
	b.must(err)
	answers, theirAnswers, err := os.Pipe()
	b.must(err)
	b.must(answers.SetReadDeadline(time.Now().Add(patience)))
	b.commands = commands
	b.answers = bufio.NewReader(answers)

	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), environment...)
	command.ExtraFiles = []*os.File{theirCommands, theirAnswers}
	// With a pipe for its output, Wait also waits for the helpers that still write to the profile.
	command.Stderr = io.Discard
	command.WaitDelay = patience
	b.must(command.Start())
	theirCommands.Close()
	theirAnswers.Close()
	t.Cleanup(func() {
		defer answers.Close()
		defer time.AfterFunc(patience, func() { _ = command.Process.Kill() }).Stop()
		commands.Close() // which ends it
		_ = command.Wait()
	})

	var tab struct{ TargetID, SessionID string }
	b.call("Target.createTarget", object{"url": "about:blank"}, &tab)
	b.call("Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	for _, domain := range []string{"Page", "Network", "Runtime", "Log"} {
		b.call(domain+".enable", nil, nil)
	}
	return b
}

func (b *browser) read() (m message) {
	data, err := b.answers.ReadBytes(0)
	b.must(err)
	b.must(json.Unmarshal(data[:len(data)-1], &m))
	if m.Method != "" {
		b.events = append(b.events, m)
	}
	return m
}

// call runs a command, and decodes its result unless that is nil.
func (b *browser) call(method string, params object, result any) {
	b.Helper()
	b.calls++
	request := object{"id": b.calls, "method": method}
	if params != nil {
		request["params"] = params
	}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	data, err := json.Marshal(request)
	b.must(err)
	_, err = b.commands.Write(append(data, 0))
	b.must(err)
	answer := b.read()
	for answer.ID != b.calls {
		answer = b.read()
	}
	if answer.Error != nil {
		b.Fatalf("%s: %s", method, answer.Error)
	}
	if result != nil {
		b.must(json.Unmarshal(answer.Result, result))
	}
}

// open loads a file with the network turned off.
func (b *browser) open(url string, withScripts bool) {
	b.call("Network.emulateNetworkConditions",
		object{"offline": true, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}, nil)
	b.call("Emulation.setScriptExecutionDisabled", object{"value": !withScripts}, nil)
	b.call("Page.navigate", object{"url": url}, nil)
	desktop{T: b.T}.waitFor("the page", func() bool {
		return evaluate[bool](b, `location.protocol === "file:" && document.readyState === "complete"`)
	})
}

// evaluate returns the value of an expression in the page. It works while the page's own scripts are off.
func evaluate[T any](b *browser, expression string) T {
	b.Helper()
	var answer struct {
		Result           struct{ Value T }
		ExceptionDetails json.RawMessage
	}
	b.call("Runtime.evaluate", object{"expression": expression, "returnByValue": true}, &answer)
	if answer.ExceptionDetails != nil {
		b.Fatalf("%s: %s", expression, answer.ExceptionDetails)
	}
	return answer.Result.Value
}
