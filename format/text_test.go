package format_test

import (
	"errors"
	"testing"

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
