package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"time"
)

type file struct {
	name string // with slashes
	data []byte
	mode fs.FileMode
}

// archive unpacks into one folder. It records no owner, and one time for all files.
type archive struct {
	folder string
	time   time.Time
	files  []file
}

func (a archive) tarGz() ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	w := tar.NewWriter(compressor)
	for _, f := range a.files {
		err := w.WriteHeader(&tar.Header{Name: a.folder + "/" + f.name, Size: int64(len(f.data)), Mode: int64(f.mode), ModTime: a.time})
		if err == nil {
			_, err = w.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(w.Close(), compressor.Close())
	return packed.Bytes(), err
}

func (a archive) zip() ([]byte, error) {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, f := range a.files {
		header := &zip.FileHeader{Name: a.folder + "/" + f.name, Method: zip.Deflate, Modified: a.time}
		header.SetMode(f.mode)
		entry, err := w.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return packed.Bytes(), err
}
