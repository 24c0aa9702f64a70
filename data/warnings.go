package data

import (
	"fmt"
	"strings"

	"github.com/cgt-go/cgt/data/graph"
)

// droppedWarning returns "" where nothing was dropped.
func droppedWarning(d graph.Dropped) string {
	var losses []string
	for _, loss := range []struct {
		format, noun string
		count        int
	}{
		{"dropped the direction of %s", "edge", d.OneWay},
		{"dropped %s", "repeated edge", d.Repeats},
		{"dropped %s", "self loop", d.SelfLoops},
		{"merged the differing features of %s", "edge", d.Merged},
	} {
		if loss.count > 0 {
			losses = append(losses, fmt.Sprintf(loss.format, counted(loss.count, loss.noun)))
		}
	}
	if losses == nil {
		return ""
	}
	return "graphs are read as undirected and simple: " + strings.Join(losses, "; ")
}

// firstFew joins the start of a list, and counts the rest.
func firstFew(items []string, separator string) string {
	const shown = 3
	if len(items) <= shown {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s%sand %d more", strings.Join(items[:shown], separator), separator, len(items)-shown)
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
