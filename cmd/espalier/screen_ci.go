//go:build ci

package main

import "fyne.io/fyne/v2"

// screenSize knows no screen: with the tag ci, Fyne draws into memory.
func screenSize() fyne.Size { return fyne.Size{} }
