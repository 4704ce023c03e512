package format

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"espalier/format/grid"
	"espalier/tree"
)

// MaxLogSize is the largest CSV or TSV log, in bytes.
const MaxLogSize = 2 << 30

// logHead is how many bytes of a log decide its encoding and its separator.
const logHead = 256 << 10

var gzipSignature = []byte{0x1f, 0x8b}

// OpenLog returns the rows of an xlsx, CSV or TSV file. A text file on a disk is never in memory as a whole.
// named is the encoding, for a file that needs one.
func OpenLog(path, named string) (grid.Stream, error) {
	start := tree.Position{File: path, Line: 1, Column: 1}
	if err := checkEncoding(start, named); err != nil {
		return grid.Stream{}, err
	}
	file, err := findLog(path)
	if err != nil {
		return grid.Stream{}, err
	}
	head, err := file.head()
	if err != nil {
		return grid.Stream{}, err
	}
	if grid.IsWorkbook(head) {
		return file.streamWorkbook()
	}
	if bytes.HasPrefix(head, gzipSignature) {
		return grid.Stream{}, tree.Position{File: path}.Problemf("this file is compressed with gzip; unpack it first")
	}
	file.decoding = encoding.Nop
	if named != "" && !showsUTF8(head) {
		file.decoding = encodingNamed(named)
	}
	head, err = file.head()
	if err != nil {
		return grid.Stream{}, err
	}
	text := withPlainLineEnds(head)
	if before, _, isBinary := strings.Cut(text, "\x00"); isBinary {
		return grid.Stream{}, notText(start.After(before), cmp.Or(named, "UTF-8"))
	}
	if strings.TrimSpace(text) == "" {
		return grid.Stream{}, start.Problemf("the file is empty")
	}
	file.endsLinesWithReturn = !bytes.Contains(head, []byte("\n"))
	return grid.StreamText(grid.TextFile{Path: path, Size: file.size, Head: text, Read: file.read})
}

// showsUTF8 reports whether the start of a file has letters that are not ASCII, and has them in UTF-8.
func showsUTF8(head []byte) bool {
	lines := head[:bytes.LastIndexAny(head, "\r\n")+1] // the last letter may be cut
	return isUTF8(lines) && utf8.RuneCount(lines) < len(lines)
}

type logFile struct {
	path string
	size int64
	// piped has all the bytes of a file that can be read only once.
	piped []byte
	// decoding is nil for the bytes as they are. A byte order mark overrules it.
	decoding            encoding.Encoding
	endsLinesWithReturn bool
}

func findLog(path string) (*logFile, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, unreadable(path, err)
	case info.Size() > MaxLogSize:
		return nil, tree.Position{File: path}.Problemf("this log is larger than the limit of %s; "+
			"take a sample, or group equal rows and count them in a column", humanize.IBytes(MaxLogSize))
	case info.Mode().IsRegular():
		return &logFile{path: path, size: info.Size()}, nil
	}
	piped, err := load(path)
	return &logFile{path: path, size: int64(len(piped)), piped: piped}, err
}

func (f *logFile) head() (head []byte, err error) {
	err = f.read(func(text io.Reader) error {
		head, err = io.ReadAll(io.LimitReader(text, logHead))
		return err
	})
	return head, err
}

func (f *logFile) streamWorkbook() (stream grid.Stream, err error) {
	data := f.piped
	if data == nil {
		data, err = load(f.path)
		if err != nil {
			return stream, err
		}
	}
	sheets, err := grid.ReadWorkbook(f.path, data)
	return grid.StreamSheets(sheets), err
}

func (f *logFile) read(use func(text io.Reader) error) error {
	var text io.Reader = bytes.NewReader(f.piped)
	if f.piped == nil {
		file, err := os.Open(f.path)
		if err != nil {
			return unreadable(f.path, err)
		}
		defer file.Close()
		text = bufio.NewReaderSize(file, logHead)
	}
	if f.decoding != nil {
		text = transform.NewReader(text, unicode.BOMOverride(f.decoding.NewDecoder()))
	}
	if f.endsLinesWithReturn {
		text = returnsAsNewlines{text}
	}
	return use(text)
}

type returnsAsNewlines struct{ io.Reader }

func (r returnsAsNewlines) Read(data []byte) (int, error) {
	n, err := r.Reader.Read(data)
	copy(data, bytes.ReplaceAll(data[:n], []byte("\r"), []byte("\n")))
	return n, err
}
