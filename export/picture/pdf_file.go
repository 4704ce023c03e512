package picture

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
)

// pdfFile writes the numbered objects of a PDF, and the table that finds them.
type pdfFile struct {
	out     *bufio.Writer
	written int
	offsets []int // of the objects, which are counted from 1
	packer  *zlib.Writer
}

// pdfObject is the number of an object, and prints as a reference to it.
type pdfObject int

func (o pdfObject) String() string { return fmt.Sprintf("%d 0 R", int(o)) }

func newPDFFile(w io.Writer) *pdfFile {
	packer, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // it fails only for an unknown level
	f := &pdfFile{out: bufio.NewWriter(w), packer: packer}
	f.printf("%%PDF-1.4\n%%\xe2\xe3\xcf\xd3\n") // the second line tells programs that the file is binary
	return f
}

// printf leaves errors to finish.
func (f *pdfFile) printf(format string, args ...any) {
	n, _ := fmt.Fprintf(f.out, format, args...)
	f.written += n
}

// reserve returns an object that others can refer to before it is set.
func (f *pdfFile) reserve() pdfObject {
	f.offsets = append(f.offsets, 0)
	return pdfObject(len(f.offsets))
}

func (f *pdfFile) set(object pdfObject, format string, args ...any) {
	f.offsets[object-1] = f.written
	f.printf("%d 0 obj\n%s\nendobj\n", int(object), fmt.Sprintf(format, args...))
}

func (f *pdfFile) add(format string, args ...any) pdfObject {
	object := f.reserve()
	f.set(object, format, args...)
	return object
}

func (f *pdfFile) addStream(content []byte) pdfObject {
	var packed bytes.Buffer // which cannot fail
	f.packer.Reset(&packed)
	_, _ = f.packer.Write(content)
	_ = f.packer.Close()
	return f.add("<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream", packed.Len(), packed.Bytes())
}

func (f *pdfFile) finish(catalog, info pdfObject) error {
	table := f.written
	f.printf("xref\n0 %d\n0000000000 65535 f \n", len(f.offsets)+1)
	for _, offset := range f.offsets {
		f.printf("%010d 00000 n \n", offset)
	}
	f.printf("trailer\n<</Size %d/Root %s/Info %s>>\nstartxref\n%d\n%%%%EOF\n", len(f.offsets)+1, catalog, info, table)
	return f.out.Flush()
}

// utf16Hex writes text as hexadecimal digits, so that none of it can be taken for syntax.
func utf16Hex(text string) string {
	var digits strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		fmt.Fprintf(&digits, "%04X", unit)
	}
	return digits.String()
}
