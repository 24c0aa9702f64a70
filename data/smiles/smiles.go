package smiles

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/chem"
)

// Limits on one SMILES string. Parse refuses input past them.
const (
	// MaxLength is the most bytes that the text may have.
	MaxLength = 100_000
	// MaxNesting is the most branches that may be open at once.
	MaxNesting = 5_000
)

// Parse returns the molecule that text spells. Its nodes are the atoms in order
// of writing, with ordinary hydrogens counted on their neighbour.
//
// Space around the text is ignored. So is a name or a CXSMILES block that
// follows after a space, unless it may be part of the molecule, which is an
// error. An error gives its cause and its position in characters from 1.
func Parse(text string) (*graph.Graph, error) {
	if len(text) > MaxLength {
		return nil, fmt.Errorf("SMILES of %d bytes: the limit is %d", len(text), MaxLength)
	}
	body := strings.TrimLeftFunc(text, unicode.IsSpace)
	if body == "" {
		return nil, errors.New("empty SMILES")
	}
	indent := utf8.RuneCountInString(text[:len(text)-len(body)])
	m, err := read(strings.TrimRightFunc(body, unicode.IsSpace))
	if err != nil {
		if at, ok := errors.AsType[*chem.Error](err); ok {
			return nil, fmt.Errorf("SMILES position %d: %s", indent+at.Position+1, at.Cause)
		}
		return nil, fmt.Errorf("SMILES: %w", err)
	}
	return m.Graph(), nil
}

func read(text string) (*chem.Molecule, error) {
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		end = len(text)
	}
	m, err := parse(text[:end])
	if err != nil {
		return nil, err
	}
	if end < len(text) {
		if cause := checkTrailer(text[:end], text[end:], m); cause != "" {
			return nil, chem.Errorf(end, "%s", cause)
		}
	}
	return m, m.Perceive()
}

// Scaffold returns a key that molecules share when they have the same
// Bemis-Murcko scaffold: their rings, the chains between rings, and the atoms
// double-bonded to either. Stereo is ignored. The key of a molecule without
// rings is "", as is that of a graph that is invalid or has over 100,000 nodes.
//
// g should have the columns that Parse gives, as molecules read from an Open
// Graph Benchmark zip do. Without them, only its shape counts. A key is a hash
// for grouping, and may change between releases.
func Scaffold(g *graph.Graph) string { return chem.Scaffold(g) }
