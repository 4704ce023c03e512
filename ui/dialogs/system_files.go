package dialogs

import (
	"context"
	"errors"
	"strings"

	"espalier/export"
	"espalier/internal/filedialog"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// askOptions asks what to export, which the system's dialog has no room for, and then where to.
func (q *fileQuestion) askOptions() {
	fields := kit.NewForm()
	var m *Modal
	kind := q.addFormatRows(fields, func(export.Format) { m.fit() }, func(string, string) { m.fit() })
	m = q.stack.askWith(q.title, Width, fields.Container, Answer{"Export…", q.askSystem})
	q.stack.canvas.Focus(kind.Select)
}

// askSystem shows the system's dialog. Meanwhile the window goes on drawing and working, but takes no input.
func (q *fileQuestion) askSystem() {
	ctx, cancel := context.WithCancel(context.Background())
	waiting := q.stack.show(q.title, Width, kit.Paragraph("Choose the file in the dialog that has opened."))
	waiting.main().SetText("Cancel")
	waiting.IgnoresEnter = true
	waiting.onCancel = cancel
	show, request := q.host.SystemDialog(), q.request()
	go func() {
		paths, err := show(ctx, request)
		q.host.Post(func() {
			defer cancel()
			if ctx.Err() == nil {
				waiting.Close()
				q.takeAnswer(paths, err)
			}
		})
	}()
}

func (q *fileQuestion) request() filedialog.Request {
	request := filedialog.Request{
		Title:   q.title,
		Verb:    q.verb,
		Parent:  q.host.Handle(),
		Folder:  q.startingFolder(),
		Several: q.takesSeveral(),
	}
	all := filedialog.Type{Title: "All files"}
	switch {
	case q.writes():
		request.SaveAs = q.suggestedName()
		request.Types = []filedialog.Type{typeOf(q.format)}
	case q.takesSeveral():
		tables := filedialog.Type{Title: "Tables (" + strings.Join(q.endings, ", ") + ")", Endings: q.endings}
		request.Types = []filedialog.Type{tables, all}
	default: // a model can have any ending
		request.Types = []filedialog.Type{all, typeOf(export.Document), typeOf(export.Workbook), typeOf(export.CSV)}
	}
	return request
}

func typeOf(format export.Format) filedialog.Type {
	return filedialog.Type{Title: format.Title(), Endings: []string{string(format)}}
}

func (q *fileQuestion) takeAnswer(paths []string, err error) {
	switch {
	case errors.Is(err, filedialog.ErrUnsupported):
		showPicker(q)
	case err != nil:
		q.stack.ShowError("That did not work", parts.Explain(err))
	case len(paths) == 0: // the user has cancelled
	case q.writes():
		q.takeTarget(paths[0])
	default:
		q.chosen(paths)
	}
}

func (q *fileQuestion) takeTarget(named string) {
	path := q.withEnding(named)
	finish := func() { q.chosen([]string{path}) }
	switch objection := q.objection(path); {
	case objection != "":
		q.stack.Confirm("This file cannot be written", objection, "Choose again…", q.askSystem)
	case path != named: // the system has asked only about the name without the ending
		q.confirmReplace(path, finish)
	default:
		finish()
	}
}
