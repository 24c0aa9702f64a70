package table

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/cgt-go/cgt/data/internal/input"
)

// MaxLineBytes bounds one row.
const MaxLineBytes = 16 << 20

// lines reads a file's lines, and can look ahead.
type lines struct {
	io.Closer
	scanner *bufio.Scanner
	ahead   []string
	// taken counts the lines already passed.
	taken int
}

func openLines(path string) (*lines, error) {
	file, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	scanner := bufio.NewScanner(file)
	scanner.Buffer(make([]byte, 64<<10), MaxLineBytes)
	scanner.Split(scanLines)
	return &lines{Closer: file, scanner: scanner}, nil
}

// peek returns the line i places after the next one.
func (l *lines) peek(i int) (string, bool) {
	for len(l.ahead) <= i {
		// After a failure the scanner would still hand out a partial line.
		if !l.scanner.Scan() || l.scanner.Err() != nil {
			return "", false
		}
		l.ahead = append(l.ahead, l.scanner.Text())
	}
	return l.ahead[i], true
}

func (l *lines) take(n int) {
	l.ahead = l.ahead[n:]
	l.taken += n
}

func (l *lines) err() error {
	err := l.scanner.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return fmt.Errorf("the line is longer than the limit of %d MiB", MaxLineBytes>>20)
	}
	return err
}

// scanLines is bufio.ScanLines, except that a lone CR ends a line too.
func scanLines(data []byte, atEOF bool) (int, []byte, error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && data[end] == '\r' && end+1 < len(data) && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}
