package html

// WriteWith writes a report as a build with this ECharts script would.
var WriteWith = write
