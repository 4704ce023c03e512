package html

import (
	"fmt"
	"slices"
	"strings"

	"espalier/draw/paint"
	"espalier/internal/lazyregexp"
)

// chartColor finds a colour in a picture, or in the options of a chart. Quotes in users' text are escaped.
var chartColor = lazyregexp.New(`"#[0-9a-f]{6}"`)

// darkCharts returns the rules that give the charts in some markup the dark palette. report.js reads their variables.
func darkCharts(markup string) string {
	colors := chartColor.FindAllString(markup, -1)
	slices.Sort(colors)
	var css strings.Builder
	css.WriteString("@media screen and (prefers-color-scheme: dark) {\n")
	for _, quoted := range slices.Compact(colors) {
		light := paint.Color{A: 0xff}
		_, _ = fmt.Sscanf(quoted, `"#%02x%02x%02x"`, &light.R, &light.G, &light.B) // the pattern has checked it
		fmt.Fprintf(&css, "  :root { --c%s: %s; } [fill=%s] { fill: %[2]s; } [stroke=%[3]s] { stroke: %[2]s; }\n",
			strings.Trim(quoted, `"#`), paint.Hex(paint.Light.Counterpart(light, &paint.Dark)), quoted)
	}
	css.WriteString("}\n")
	return css.String()
}
