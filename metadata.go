// Package espalier tells both programs what FyneApp.toml says, so that the version stands in one place.
package espalier

import (
	_ "embed" // for FyneApp.toml
	"strings"
)

//go:embed FyneApp.toml
var metadata string

var (
	// AppID names the program to the desktop, and its folder of settings.
	AppID = detail("ID")
	// Version is that of the release.
	Version = detail("Version")
)

func detail(key string) string {
	_, rest, _ := strings.Cut(metadata, key+` = "`)
	value, _, _ := strings.Cut(rest, `"`)
	return value
}
