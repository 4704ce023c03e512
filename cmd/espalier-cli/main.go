// Command espalier-cli generates, orders and measures test suites from classification trees.
package main

import (
	"os"

	"espalier/internal/cli"
)

func main() { os.Exit(cli.Main()) }
