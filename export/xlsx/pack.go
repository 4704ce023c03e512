package xlsx

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"io"
	"slices"
	"sort"
	"strings"

	"github.com/xuri/excelize/v2"
)

// pack writes the file with its parts in the order of their names. excelize writes streamed
// sheets and types of picture in random order, but the same suite should give the same bytes.
func pack(w io.Writer, file *excelize.File) error {
	file.SetZipWriter(func(w io.Writer) excelize.ZipWriter {
		archive := zip.NewWriter(w)
		// The usual level is too slow for the 70 MB of a large sheet.
		archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
		return archive
	})
	types := file.ContentTypes.Defaults
	sort.Slice(types, func(i, j int) bool { return types[i].Extension < types[j].Extension })
	data, err := file.WriteToBuffer()
	if err != nil {
		return err
	}
	unsorted, err := zip.NewReader(bytes.NewReader(data.Bytes()), int64(data.Len()))
	if err != nil {
		return err
	}
	slices.SortFunc(unsorted.File, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	sorted := zip.NewWriter(w)
	for _, part := range unsorted.File {
		if err := sorted.Copy(part); err != nil {
			return err
		}
	}
	return sorted.Close()
}
