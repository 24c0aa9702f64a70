package datasets

import (
	"fmt"
	"strings"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/words"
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
			losses = append(losses, fmt.Sprintf(loss.format, words.Counted(loss.count, loss.noun)))
		}
	}
	if losses == nil {
		return ""
	}
	return "graphs are read as undirected and simple: " + strings.Join(losses, "; ")
}
