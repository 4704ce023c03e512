package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/dustin/go-humanize"

	"espalier/format/native"
	"espalier/tree"
)

func load(path string) ([]byte, error) {
	data, err := readLimited(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	return data, nil
}

func unreadable(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return tree.Position{File: path}.Problemf("cannot be read: %v", err)
}

func readLimited(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("it is larger than the limit of %s; split it", humanize.IBytes(native.MaxFileSize))
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > native.MaxFileSize {
		return nil, tooLarge
	}
	buffer := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = buffer.ReadFrom(io.LimitReader(file, native.MaxFileSize+1)) // a pipe has no size
	data := buffer.Bytes()
	if len(data) > native.MaxFileSize {
		return nil, tooLarge
	}
	return data, err
}
