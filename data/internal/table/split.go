package table

import (
	"bufio"
	"encoding/csv"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/cgt-go/cgt/data/internal/column"
	"github.com/cgt-go/cgt/data/internal/lines"
)

// Limits on one row, whose quoted cells may span lines.
const (
	MaxRowBytes = 16 << 20
	MaxRowLines = 200
)

var (
	errQuote    = errors.New(`a quote is not closed at the end of its cell: close it, and write a quote inside a quoted cell as ""`)
	errEncoding = errors.New("the text is not UTF-8: save the file as UTF-8")
)

// splitter turns lines into cells.
type splitter struct {
	separator rune
	// width is the number of cells in a sound row, or 0 while that is unknown.
	width  int
	buffer *bufio.Reader
}

// next takes one row from l, which must have a line. After a bad quote it has
// taken that line alone, so that the rows below are still read.
func (s *splitter) next(l *lines.Reader) ([]string, error) {
	text, _ := l.Peek(0)
	cells, err := s.split(text)
	if err != nil {
		if joined, n := s.joinQuoted(l); n > 1 {
			if whole, joinErr := s.split(joined); joinErr == nil {
				l.Skip(n - 1)
				text, cells, err = joined, whole, nil
			}
		}
	}
	l.Skip(1)
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		err = errEncoding
	}
	for i, cell := range cells {
		cells[i] = strings.ToValidUTF8(strings.TrimSpace(cell), "?")
	}
	return cells, err
}

// joinQuoted joins the next lines until their quotes pair up. It declines where
// each looks like a row of its own: two stray quotes would swallow them all.
func (s *splitter) joinQuoted(l *lines.Reader) (text string, lineCount int) {
	var parts []string
	quotes, size, allRows := 0, 0, true
	for n := range MaxRowLines {
		line, ok := l.Peek(n)
		if size += len(line); !ok || size > MaxRowBytes {
			break
		}
		parts = append(parts, line)
		cells := strings.Count(line, string(s.separator)) + 1
		allRows = allRows && (line == "" || cells == s.width || n == 0 && cells > s.width)
		if quotes += strings.Count(line, `"`); quotes%2 == 0 {
			if allRows {
				break
			}
			return strings.Join(parts, "\n"), len(parts)
		}
	}
	return "", 0
}

// paddedQuote matches the spaces after a closing quote, which package csv refuses.
var paddedQuote = regexp.MustCompile(`" +([,;|\t]|$)`)

// split returns the cells of one row. With an error, they are a rough guess.
func (s *splitter) split(text string) ([]string, error) {
	if s.separator == Spaces {
		return strings.Fields(text), nil
	}
	if !strings.Contains(text, `"`) {
		return strings.SplitN(text, string(s.separator), column.Max+1), nil
	}
	cells, err := s.parse(text, false)
	if errors.Is(err, csv.ErrQuote) {
		cells, err = s.parse(paddedQuote.ReplaceAllString(text, `"$1`), false)
	}
	if errors.Is(err, csv.ErrBareQuote) && !strings.Contains(text, "\n") {
		// An inch mark in an unquoted cell is plain text.
		cells, err = s.parse(text, true)
	}
	if err != nil {
		return strings.SplitN(text, string(s.separator), column.Max+1), errQuote
	}
	return cells, nil
}

func (s *splitter) parse(text string, lazy bool) ([]string, error) {
	if s.buffer == nil {
		s.buffer = bufio.NewReader(nil)
	}
	s.buffer.Reset(strings.NewReader(text))
	reader := csv.NewReader(s.buffer)
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = s.separator, lazy, s.separator != '\t'
	cells, err := reader.Read()
	if err == nil && reader.InputOffset() < int64(len(text)) {
		return nil, csv.ErrQuote // the text holds more than one row
	}
	return cells, err
}
