package format_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"espalier/format"
)

func TestBytesThatAreNotTextAreFoundWithOrWithoutAMark(t *testing.T) {
	for _, mark := range []string{"", "\uFEFF"} {
		for _, bad := range []string{"\xf6", "\x00", "\uFFFD"} {
			_, err := format.Read("m.pict", []byte(mark+"A: é, b\nB: x"+bad+"\x00"), format.Options{})
			problem, ok := errors.AsType[format.EncodingError](err)
			if !ok || problem.Position.Line != 2 || problem.Position.Column != 5 {
				t.Errorf("%q after %q: %v", bad, mark, err)
			}
		}
	}
}

func TestCodePagesOfWindows(t *testing.T) {
	for name, letter := range map[string][2]string{
		"cp932": {"\x82\xa0", "あ"}, "CP936": {"\xd6\xd0", "中"}, "cp949": {"\xb0\xa1", "가"}, "cp950": {"\xa4\xa4", "中"},
		"cp874": {"\xa1", "ก"}, "cp850": {"\x84", "ä"}, "cp437": {"\x84", "ä"}, "cp866": {"\xa0", "а"},
		"1252": {"\x80", "€"}, "windows-932": {"\x82\xa0", "あ"}, "cp65001": {"ä", "ä"}, "latin1": {"\xe4", "ä"},
	} {
		file, err := format.Read("m.pict", []byte("A: "+letter[0]), format.Options{Encoding: name})
		if err != nil || file.Document.Root.Children[0].Children[0].Name != letter[1] {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := format.Read("m.pict", []byte("A: x"), format.Options{Encoding: "cp1"}); err == nil {
		t.Error("cp1 is accepted")
	}
}

func TestXMLKeepsItsOwnEncoding(t *testing.T) {
	const text = "<?xml version='1.0' encoding='ISO-8859-1'?>" +
		"<map><node TEXT='\xe4'><node TEXT='A'><node TEXT='x'/></node></node></map>"
	file, err := format.Read("m", []byte(text), format.Options{Encoding: "cp1251"})
	if err != nil || file.Document.Root.Name != "ä" {
		t.Errorf("got %+v, %v", file, err)
	}
}

var (
	markedLittleEndian = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	markedBigEndian    = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	bareLittleEndian   = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	bareBigEndian      = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

func saved(t *testing.T, name, text string, as encoding.Encoding) string {
	t.Helper()
	data, err := as.NewEncoder().Bytes([]byte(text))
	path := filepath.Join(t.TempDir(), name)
	if err := errors.Join(err, os.WriteFile(path, data, 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnEncodingAppliesOnlyToAFileThatNeedsIt(t *testing.T) {
	for _, c := range []struct {
		word    string
		savedAs encoding.Encoding
		named   string
	}{
		{"Größe", unicode.UTF8, "windows-1252"},
		{"Größe", unicode.UTF8, "utf-16le"},
		{"Größe", unicode.UTF8BOM, "windows-1252"},
		{"Größe", markedLittleEndian, "windows-1252"},
		{"Größe", markedBigEndian, "utf-16le"},
		{"Größe", charmap.Windows1252, "windows-1252"},
		{"Размер", charmap.Windows1251, "windows-1251"},
		{"Größe", bareLittleEndian, "utf-16le"},
		{"Size", bareLittleEndian, "utf-16le"}, // these bytes are valid UTF-8 too
		{"Size", bareBigEndian, "utf-16be"},
	} {
		options := format.Options{Encoding: c.named}
		table := saved(t, "t.csv", c.word+",OS\nS,win\nS,mac\n", c.savedAs)
		sheets, err := format.OpenGrid(table, options)
		if err != nil || sheets[0].Rows[0].Cell(0) != c.word {
			t.Errorf("the cells of %v as %s: %v, %v", c.savedAs, c.named, sheets, err)
		}
		for _, path := range []string{table, saved(t, "m.pict", c.word+": S, M\nOS: win, mac\n", c.savedAs)} {
			file, err := format.Open(path, options)
			if err != nil || file.Document.Root.Children[0].Name != c.word {
				t.Errorf("%s in %v as %s: %s, %v", filepath.Base(path), c.savedAs, c.named, file.Account, err)
			}
		}
	}
}

const sizes = "espalier: 1\ntree: [{classification: Größe, classes: [S, M]}]\n"

func TestADocumentIgnoresTheEncoding(t *testing.T) {
	for _, name := range []string{"windows-1252", "utf-16le", "shift_jis"} {
		file, err := format.Open(saved(t, "d.espalier", sizes, unicode.UTF8), format.Options{Encoding: name})
		if err != nil || file.Document.Root.Children[0].Name != "Größe" ||
			string(file.Document.Source.Bytes) != sizes {
			t.Errorf("as %s: %v", name, err)
		}
	}
}

func TestADocumentInAnotherEncodingIsRefused(t *testing.T) {
	others := map[string]encoding.Encoding{"windows-1252": charmap.Windows1252, "utf-16le": bareLittleEndian}
	for name, as := range others {
		for _, file := range []string{"d.espalier", "d.txt"} {
			for _, options := range []format.Options{{}, {Encoding: name}} {
				path := saved(t, file, sizes, as)
				_, errOpen := format.Open(path, options)
				_, errGrid := format.OpenGrid(path, options)
				for _, err := range []error{errOpen, errGrid} {
					_, asksForEncoding := errors.AsType[format.EncodingError](err)
					if err == nil || asksForEncoding || !strings.Contains(err.Error(), "save the file as UTF-8") {
						t.Errorf("%s in %s with %q: %v", file, name, options.Encoding, err)
					}
				}
			}
		}
	}
}

func TestAnUnknownEncodingIsRefusedEvenIfItIsNotNeeded(t *testing.T) {
	_, err := format.Read("m.pict", []byte("A: a, b"), format.Options{Encoding: "windows-9"})
	if err == nil || !strings.Contains(err.Error(), "unknown encoding") {
		t.Error(err)
	}
}
