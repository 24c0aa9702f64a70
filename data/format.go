package data

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/ogb"
	"github.com/cgt-go/cgt/data/internal/source"
	"github.com/cgt-go/cgt/data/internal/tu"
)

const knownFormats = "the formats are a table with a SMILES column (.csv, .tsv, .txt, .smi), " +
	"JSON Lines (.jsonl, .ndjson), GraphML (.graphml) and node-link JSON (.json), all with or without .gz; " +
	"a folder of .graphml or .json files; a folder with nodes.csv and edges.csv; " +
	"and a zip or folder in the TU layout (NAME_A.txt) or the OGB layout (raw/edge.csv.gz)"

// openReader picks the reader for s.place, and names the dataset after its files.
func (s *Source) openReader(o source.Options) (err error) {
	path := s.place.path
	if path == "" {
		s.reader, err = openGenerated(o)
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	s.Name = filepath.Base(path)
	switch ext := input.Ext(path); {
	case info.IsDir() || ext == ".zip":
		return s.openLayout(o)
	case strings.HasSuffix(path, "_A.txt"):
		return fmt.Errorf("%s: is one file of a TU dataset: give its folder", path)
	default:
		return fmt.Errorf("%s: unknown format: %s", path, knownFormats)
	}
}

// openLayout opens a zip or folder in the TU or the OGB layout.
func (s *Source) openLayout(o source.Options) error {
	folder, err := input.OpenFolder(s.place.path)
	if err != nil {
		return err
	}
	switch name := tu.Name(folder); {
	case name != "":
		s.Name = name
		s.reader, err = tu.Open(s.ctx, folder, o)
	case ogb.Holds(folder):
		s.reader, err = ogb.Open(s.ctx, folder, o)
	default:
		err = fmt.Errorf("%s: holds no dataset: %s", s.place.path, knownFormats)
	}
	if err == nil && s.place.splitTable != "" {
		err = addSplits(s.reader, s.place.splitTable)
	}
	if err != nil {
		folder.Close()
	}
	return err
}
