package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"path"
	"time"
)

// pack returns the files as the kind of archive that a system's users expect.
func pack(files fs.FS, system string) (extension string, content []byte, err error) {
	var buffer bytes.Buffer
	if system == "windows" {
		archive := zip.NewWriter(&buffer)
		err := errors.Join(archive.AddFS(files), archive.Close())
		return ".zip", buffer.Bytes(), err
	}
	compressed := gzip.NewWriter(&buffer)
	archive := tar.NewWriter(compressed)
	err = errors.Join(addToTar(archive, files), archive.Close(), compressed.Close())
	return ".tar.gz", buffer.Bytes(), err
}

// addToTar sets owners and modes itself, since the builder's mean nothing to a user.
func addToTar(archive *tar.Writer, files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		header := &tar.Header{Name: name, Size: int64(len(content)), Mode: 0o644, ModTime: time.Now()}
		if path.Base(name) == "nsstar" {
			header.Mode = 0o755
		}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		_, err = archive.Write(content)
		return err
	})
}
