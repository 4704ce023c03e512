// Package html writes the report for managers: one file that needs neither a network nor scripts.
package html

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"

	"espalier/analysis"
)

// files has ECharts only if "make echarts" ran before the build.
//
//go:embed *.html report.css report.js echarts
var files embed.FS

// text returns an embedded file, or nothing if the build lacks it. Browsers hash
// a script after turning CRLF into LF, so a checkout on Windows would give the wrong hash.
func text(name string) string {
	data, _ := files.ReadFile(name)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// Write writes the report. Its charts are interactive if the build has ECharts.
func Write(w io.Writer, report *analysis.Report) error {
	return write(w, report, text("echarts/echarts.min.js"))
}

// frame is what surrounds a page.
type frame struct {
	page
	// Body is all that follows the list of its Contents.
	Body     template.HTML
	Contents []link
	Policy   string
	Style    template.CSS
	Scripts  []template.JS
	Licence  string
}

// link leads to an element of the page.
type link struct{ ID, Text string }

func write(w io.Writer, report *analysis.Report, echarts string) error {
	var f frame
	listed := func(id, title string) string {
		f.Contents = append(f.Contents, link{id, title})
		return title
	}
	layout, err := template.New("").Funcs(functions).Funcs(template.FuncMap{"listed": listed}).ParseFS(files, "*.html")
	if err != nil {
		return err
	}
	f.page, err = newPage(report, echarts != "")
	if err != nil {
		return err
	}
	var body strings.Builder
	if err := layout.ExecuteTemplate(&body, "body.html", f.page); err != nil {
		return err
	}
	f.Body = template.HTML(body.String())
	f.Style = template.CSS(text("report.css") + darkCharts(body.String()))
	// Only exactly these texts may run, and nothing may be loaded.
	f.Policy = "default-src 'none'; base-uri 'none'; form-action 'none'; style-src " + source(string(f.Style))
	if echarts != "" {
		f.Policy += "; script-src"
		f.Licence = text("echarts/LICENSE.txt")
		for _, script := range []string{echarts, text("report.js")} {
			f.Policy = f.Policy + " " + source(script)
			f.Scripts = append(f.Scripts, template.JS(script))
		}
	}
	return layout.ExecuteTemplate(w, "report.html", f)
}

// source names an inline text in a content security policy.
func source(inline string) string {
	sum := sha256.Sum256([]byte(inline))
	return fmt.Sprintf("'sha256-%s'", base64.StdEncoding.EncodeToString(sum[:]))
}
