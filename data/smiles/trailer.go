package smiles

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/cgt-go/cgt/data/internal/chem"
)

// checkTrailer returns why the text after a molecule's first space cannot be
// ignored, or "" if it can.
func checkTrailer(molecule, trailer string, m *chem.Molecule) string {
	if strings.ContainsAny(trailer, "\r\n") {
		return "the text goes on in a second line; give one molecule at a time"
	}
	words := strings.Fields(trailer)
	if strings.HasPrefix(words[0], "|") {
		return checkExtension(strings.TrimSpace(trailer)[1:], m)
	}
	if strings.ContainsAny(words[0][:1], ".>+=") || isMolecule(molecule+words[0]) || isMolecule(molecule+strings.Join(words, "")) {
		return "the text after this space looks like more SMILES rather than a name; remove the space or the text"
	}
	return ""
}

func isMolecule(text string) bool {
	m, err := parse(text)
	return err == nil && m.Perceive() == nil
}

var (
	atomLabels = regexp.MustCompile(`\$[^$]*\$`)
	// Repeat units, variable attachments, link nodes, R groups, and coordinate,
	// hydrogen and zero-order bonds.
	structuralField = regexp.MustCompile(`(?:^|,)(Sg|m|LN|RG|C|H|Z):`)
	radicalField    = regexp.MustCompile(`\^\d:([\d,]+)`)
)

// checkExtension refuses a CXSMILES block, given without its opening bar, that
// makes the molecule another than the SMILES alone spells.
func checkExtension(text string, m *chem.Molecule) string {
	block, _, closed := strings.Cut(atomLabels.ReplaceAllString(text, ""), "|")
	if !closed {
		return `the CXSMILES block has no closing "|"`
	}
	if field := structuralField.FindStringSubmatch(block); field != nil {
		return fmt.Sprintf("the CXSMILES field %q changes the structure and is not supported", field[1])
	}
	for _, field := range radicalField.FindAllStringSubmatch(block, -1) {
		for index := range strings.SplitSeq(strings.Trim(field[1], ","), ",") {
			if atom, err := strconv.Atoi(index); err != nil || atom >= len(m.Atoms) || !m.Atoms[atom].Exact {
				return "a CXSMILES radical needs its atom in brackets, as in C[CH2]"
			}
		}
	}
	return ""
}
