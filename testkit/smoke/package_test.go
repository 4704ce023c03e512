//go:build smoke

package smoke

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"espalier"
)

func TestTheLinuxArchiveInstallsWorksAndUninstalls(t *testing.T) {
	name := "espalier-" + espalier.Version + "-linux-" + runtime.GOARCH
	home := filepath.Join(t.TempDir(), "Ann O'Nym")
	archive, err := filepath.Abs("../../dist/" + name + ".tar.gz")
	if err != nil || os.Mkdir(home, 0o700) != nil {
		t.Fatal("no place to unpack", err)
	}
	wants := func(script string, texts ...string) {
		t.Helper()
		shell := exec.CommandContext(t.Context(), "sh", "-ec", script, "sh", archive, name)
		shell.Dir = home
		shell.Env = []string{"HOME=" + home, "PATH=" + home + "/.local/bin:" + os.Getenv("PATH")}
		out, err := shell.CombinedOutput()
		for _, text := range texts {
			if err != nil || !strings.Contains(string(out), text) {
				t.Fatalf("%s: %v; want %q in %.2000s", script, err, text, out)
			}
		}
	}
	wants(`tar -xzf "$1"; "$2"/install.sh`, "is installed")
	wants(`espalier --version; espalier-cli --version`, "espalier version "+espalier.Version,
		"espalier-cli version "+espalier.Version)
	wants(`espalier-cli generate .local/share/doc/espalier/examples/checkout.espalier -o tests.xlsx`,
		"Wrote tests.xlsx")
	wants(`cat .local/share/applications/app.espalier.desktop`, `Exec="`+home+`/.local/bin/espalier" %f`)
	wants(`grep ==== .local/share/doc/espalier/THIRD-PARTY-LICENSES.txt`, "ECharts", "excelize", "glfw/LICENSE.md",
		"theme/font/LICENSE.txt", "gofont")
	wants(`"$2"/uninstall.sh`, "is removed")
	_ = filepath.WalkDir(filepath.Join(home, ".local"), func(path string, entry fs.DirEntry, _ error) error {
		if strings.Contains(entry.Name(), "espalier") {
			t.Errorf("%s is left", path)
		}
		return nil
	})
}
