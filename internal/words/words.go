// Package words puts counts and lists into messages.
package words

import (
	"fmt"
	"strings"
)

// FirstFew joins the start of a list, and counts the rest.
func FirstFew(items []string, separator string) string {
	const shown = 3
	if len(items) <= shown {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s%sand %d more", strings.Join(items[:shown], separator), separator, len(items)-shown)
}

// Counted returns "1 edge" or "2 edges".
func Counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
