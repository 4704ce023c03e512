package assets_test

import (
	"os"
	"strings"
	"testing"

	"espalier/assets"
)

func TestThePackagersMetadataIsTheProgramsOwn(t *testing.T) {
	metadata, err := os.ReadFile("../FyneApp.toml")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{`ID = "` + assets.AppID + `"`, `Version = "` + assets.Version + `"`} {
		if !strings.Contains(string(metadata), line) {
			t.Errorf("FyneApp.toml lacks %s", line)
		}
	}
}
