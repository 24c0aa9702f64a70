package input

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on one file.
const (
	// MaxUnpackedBytes bounds what one compressed file may unpack to.
	MaxUnpackedBytes int64 = 4 << 30
	// MaxLineBytes bounds one line, which in JSON Lines is a whole graph.
	MaxLineBytes = 256 << 20
)

// ErrTooLarge is the cause when a compressed file passes MaxUnpackedBytes.
var ErrTooLarge = fmt.Errorf("unpacks to more than the limit of %d GiB: unpack it first", MaxUnpackedBytes>>30)

var errTruncated = errors.New("the file is truncated")

// Ext returns the lower-case extension of path, ignoring a final .gz.
func Ext(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

// Open opens a text file as UTF-8. It unpacks a name that ends in .gz, and
// follows and strips a byte order mark. Its own errors name the file; errors
// from reading do not, so that the caller can give the line too. Readers
// go through a file more than once, so it refuses a pipe.
func Open(path string) (io.ReadCloser, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file: save the data to one first", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return asText(file, path)
}

// asText takes ownership of file, whose name decides whether it is unpacked.
func asText(file io.ReadCloser, name string) (io.ReadCloser, error) {
	var content io.Reader = file
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		unpacked, err := gzip.NewReader(file)
		if err != nil {
			file.Close()
			return nil, fmt.Errorf("%s: not a gzip file: %w", name, err)
		}
		content = &limited{unpacked, MaxUnpackedBytes}
	}
	return struct {
		io.Reader
		io.Closer
	}{transform.NewReader(content, unicode.BOMOverride(transform.Nop)), file}, nil
}

// limited fails, where io.LimitedReader would end the text without a word.
type limited struct {
	reader io.Reader
	left   int64
}

func (l *limited) Read(p []byte) (int, error) {
	n, err := l.reader.Read(p)
	if l.left -= int64(n); l.left < 0 {
		return 0, ErrTooLarge
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errTruncated
	}
	return n, err
}
