package sheet

import "strings"

// Text returns what a cell held before [Writer.Write] guarded it.
func Text(cell string) string {
	if rest, ok := strings.CutPrefix(cell, "'"); ok && formula.MatchString(rest) && !number.MatchString(rest) {
		return rest
	}
	return cell
}
