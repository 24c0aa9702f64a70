package data

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/column"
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

// lookalikeWarnings names, for each target, two classes that are likely one
// class typed in two ways.
func (d *Dataset) lookalikeWarnings() []string {
	var warnings []string
	for i, target := range d.Targets {
		spellings := map[string]string{}
		for _, g := range d.Graphs {
			label := g.Targets[i]
			if label == "" || column.IsNumber(label) {
				continue
			}
			key := strings.TrimSuffix(strings.ToLower(norm.NFKC.String(label)), ".")
			if first, seen := spellings[key]; seen && first != label {
				warnings = append(warnings, fmt.Sprintf("the labels %q and %q of %q count as two classes: if they are one, spell them alike", first, label, target))
				break
			}
			spellings[key] = label
		}
	}
	return warnings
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
