// Command espalier is the window of Espalier, a classification tree editor.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"github.com/spf13/cobra"
	"golang.design/x/clipboard"

	"espalier"
	"espalier/assets"
	"espalier/internal/filedialog"
	"espalier/ui"
)

// gcTuningDelay lets the window open first. Dozens of garbage collections would slow the start down.
const gcTuningDelay = time.Second

func main() {
	command := &cobra.Command{
		Use: "espalier [FILE...]",
		Short: "Edit a classification tree and its tests. " +
			"Each FILE is a document, a model of another tool, or a table of tests.",
		Args:    cobra.ArbitraryArgs,
		Version: espalier.Version,
	}
	example := command.Flags().String("example", "", "open a built-in example, such as checkout")
	command.RunE = func(_ *cobra.Command, files []string) error {
		command.SilenceUsage = true
		return run(files, *example)
	}
	cobra.MousetrapHelpText = "" // a double click is how this program is meant to be started
	if err := command.Execute(); err != nil {
		os.Exit(1)
	}
}

func run(files []string, exampleName string) error {
	example, err := assets.FindExample(exampleName)
	if exampleName != "" && err != nil {
		return err
	}
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display to open a window on; set DISPLAY, or use espalier-cli")
	}
	// Only Fyne's own packager would pass FyneApp.toml on.
	app.SetMetadata(fyne.AppMetadata{
		ID:         espalier.AppID,
		Name:       "Espalier",
		Version:    espalier.Version,
		Icon:       fyne.NewStaticResource("icon.png", assets.Icon),
		Migrations: map[string]bool{"fyneDo": true},
	})
	time.AfterFunc(gcTuningDelay, ui.CollectGarbageSooner)
	application := app.NewWithID(espalier.AppID)
	recovery := filepath.Join(application.Storage().RootURI().Path(), "recovery")
	program := ui.New(application, ui.Platform{
		Post:        fyne.Do,
		RecoveryDir: recovery,
		CopyImage:   copyImage,
		FileDialog:  filedialog.System(),
		ScreenSize:  screenSize,
	})
	for _, file := range files {
		program.Open(file)
	}
	if exampleName != "" {
		program.OpenExample(example)
	}
	if len(files) > 0 || exampleName != "" {
		program.OfferRecovery()
	}
	program.Run()
	return nil
}

// copyImage does not use Fyne, whose clipboard holds only text.
func copyImage(png []byte) error {
	if err := clipboard.Init(); err != nil {
		return fmt.Errorf("the clipboard cannot take a picture; export it instead: %w", err)
	}
	clipboard.Write(clipboard.FmtImage, png)
	return nil
}
