package input

import (
	"bytes"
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

// ErrNotUTF8 is for the readers to report, which know what such text spoils.
var ErrNotUTF8 = errors.New("the text is not UTF-8: save the file as UTF-8")

// Open opens a text file as UTF-8 with LF for every line end. It unpacks a name
// that ends in .gz, and follows and strips a byte order mark. Its own errors name
// the file; errors from reading do not, so that the caller can give the line too.
// Readers go through a file more than once, so it refuses a pipe.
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
		content = &Limited{reader: unpacked, limit: MaxUnpackedBytes, excess: ErrTooLarge}
	}
	return &text{Closer: file, decoded: transform.NewReader(content, unicode.BOMOverride(transform.Nop))}, nil
}

// text turns CR LF and CR into LF.
type text struct {
	io.Closer
	decoded io.Reader
	afterCR bool
}

func (t *text) Read(p []byte) (int, error) {
	n, err := t.decoded.Read(p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file is truncated")
	}
	if !t.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, b := range p[:n] {
		if b == '\r' {
			kept = append(kept, '\n')
		} else if b != '\n' || !t.afterCR {
			kept = append(kept, b)
		}
		t.afterCR = b == '\r'
	}
	return len(kept), err
}

// Limited fails, where io.LimitedReader would end the text without a word.
type Limited struct {
	reader      io.Reader
	limit, used int64
	excess      error
}

// Limit bounds each part of a text, such as "the row".
func Limit(text io.Reader, limit int64, part string) *Limited {
	return &Limited{reader: text, limit: limit, excess: errTooLong(part, limit)}
}

func errTooLong(part string, limit int64) error {
	return fmt.Errorf("%s is longer than the limit of %d MiB", part, limit>>20)
}

// Renew starts the next part.
func (l *Limited) Renew() { l.used = 0 }

func (l *Limited) Read(p []byte) (int, error) {
	n, err := l.reader.Read(p)
	if l.used += int64(n); l.used > l.limit {
		return 0, l.excess
	}
	return n, err
}
