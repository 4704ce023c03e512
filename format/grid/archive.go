package grid

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/unicode"
)

var (
	zipSignature      = []byte("PK\x03\x04")
	compoundSignature = []byte("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1")
)

// IsWorkbook reports whether a file is packed as spreadsheets are, and so is not text.
func IsWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, zipSignature) || bytes.HasPrefix(data, compoundSignature)
}

func (w *workbook) unpack(data []byte) error {
	if bytes.HasPrefix(data, compoundSignature) {
		if bytes.Contains(data, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00")) { // EncryptedPackage
			return w.problemf("this workbook is encrypted; save a copy without a password")
		}
		return w.problemf("this is an Office 97-2003 file, such as .xls; save it as .xlsx or CSV")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return w.damaged(err)
	}
	size := uint64(0)
	for _, part := range archive.File { // package zip holds each part to the size that it declares
		size += min(part.UncompressedSize64, 1<<40) // so that the sum cannot overflow
		w.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	switch {
	case size > MaxUnpacked:
		return w.problemf("this workbook unpacks to %s, more than the limit of %s; split it",
			humanize.IBytes(size), humanize.IBytes(MaxUnpacked))
	case w.parts["meta-inf/manifest.xml"] != nil:
		return w.problemf("this is an OpenDocument file, such as .ods; save it as .xlsx or CSV")
	case w.parts["xl/workbook.bin"] != nil:
		return w.problemf("this is a binary workbook (.xlsb); save it as .xlsx or CSV")
	}
	return nil
}

// link leads from one part of the archive to another.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

type links []link

func (l links) first(kind string) link {
	for _, link := range l {
		if path.Base(link.Type) == kind {
			return link
		}
	}
	return link{}
}

// links returns those of a part, with their targets as names in the archive.
func (w *workbook) links(part string) (links, error) {
	var list struct {
		Links links `xml:"Relationship"`
	}
	folder, name := path.Split(part)
	err := w.decode(folder+"_rels/"+name+".rels", &list)
	for i, link := range list.Links {
		if !path.IsAbs(link.Target) {
			link.Target = path.Join(folder, link.Target)
		}
		list.Links[i].Target = strings.TrimPrefix(link.Target, "/")
	}
	return list.Links, err
}

// open hands out each part once, so that the work is bounded by the size of the archive.
func (w *workbook) open(name string) (io.ReadCloser, error) {
	part := w.parts[strings.ToLower(name)]
	if part == nil {
		return nil, fmt.Errorf("%s is missing", name)
	}
	delete(w.parts, strings.ToLower(name))
	return part.Open()
}

func (w *workbook) decode(name string, into any) error {
	part, err := w.open(name)
	if err != nil {
		return err
	}
	defer func() { _ = part.Close() }()
	decoder := xml.NewDecoder(io.LimitReader(asUTF8(part), maxDescription))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return decoder.Decode(into)
}

// asUTF8 decodes a part that is in UTF-16, the only other encoding that a workbook may use.
func asUTF8(part io.Reader) io.Reader {
	buffered := bufio.NewReader(part)
	start, _ := buffered.Peek(2) // an error comes again with the next read
	switch string(start) {
	case "\xFF\xFE", "<\x00":
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(buffered)
	case "\xFE\xFF", "\x00<":
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Reader(buffered)
	default:
		return buffered
	}
}

func (w *workbook) scan(name string, read func(*scanner) error) error {
	part, err := w.open(name)
	if err != nil {
		return err
	}
	defer func() { _ = part.Close() }()
	s := newScanner(asUTF8(part))
	err = read(s)
	if s.err() != nil {
		return fmt.Errorf("%s: %w", name, s.err())
	}
	return err
}
