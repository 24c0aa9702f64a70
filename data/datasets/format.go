package datasets

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/cgt-go/cgt/data/internal/csvfolder"
	"github.com/cgt-go/cgt/data/internal/graphml"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/jsonl"
	"github.com/cgt-go/cgt/data/internal/moltable"
	"github.com/cgt-go/cgt/data/internal/nodelink"
	"github.com/cgt-go/cgt/data/internal/ogb"
	"github.com/cgt-go/cgt/data/internal/source"
	"github.com/cgt-go/cgt/data/internal/tu"
)

const knownFormats = "the formats are a table with a SMILES column (.csv, .tsv, .txt, .smi), " +
	"JSON Lines (.jsonl, .ndjson), GraphML (.graphml) and node-link JSON (.json), all with or without .gz; " +
	"a folder of .graphml or .json files; a folder with nodes.csv and edges.csv; " +
	"and a zip or folder in the TU layout (NAME_A.txt) or the OGB layout (raw/edge.csv.gz)"

// openReader picks the reader for s.place, and names the dataset after its files.
func (s *Source) openReader(o source.Options) (*source.Source, error) {
	path := s.place.path
	if path == "" {
		return openGenerated(s.place.name, o)
	}
	if absolute, err := filepath.Abs(path); err == nil {
		s.Name = filepath.Base(absolute)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return s.openFolder(o, true)
	}
	if stem, ok := strings.CutSuffix(path, "_A.txt"); ok {
		if _, err := os.Stat(stem + "_graph_indicator.txt"); err == nil {
			return nil, fmt.Errorf("%s: is one file of a TU dataset: give its folder", path)
		}
	}
	if csvfolder.IsPart(path) {
		return nil, fmt.Errorf("%s: is one of the tables of nodes, edges and graphs: give its folder", path)
	}
	switch input.Ext(path) {
	case ".zip":
		return s.openFolder(o, false)
	case ".csv", ".tsv", ".txt", ".smi":
		s.skipsBadRows = true
		return moltable.Open(path, o)
	case ".jsonl", ".ndjson":
		return jsonl.Open(path, o)
	case ".graphml":
		return graphml.Open(path, o)
	case ".json":
		return nodelink.Open(path, o)
	}
	return nil, fmt.Errorf("%s: unknown format: %s", path, knownFormats)
}

// openFolder opens a folder on disk, or a zip, by what it holds.
func (s *Source) openFolder(o source.Options, onDisk bool) (reader *source.Source, err error) {
	path := s.place.path
	folder, err := input.OpenFolder(path)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			folder.Close()
		}
	}()

	var held []string
	var open func() (*source.Source, error)
	if name := tu.Name(folder); name != "" {
		s.Name = name
		held, open = append(held, "a TU dataset"), func() (*source.Source, error) { return tu.Open(s.ctx, folder, o) }
	}
	if ogb.Holds(folder) {
		held, open = append(held, "an OGB dataset"), func() (*source.Source, error) { return ogb.Open(s.ctx, folder, o) }
	}
	if onDisk && csvfolder.Holds(path) {
		held, open = append(held, "tables of nodes and edges"), func() (*source.Source, error) { return csvfolder.Open(path, o) }
	}
	if onDisk && graphml.Holds(path) {
		held, open = append(held, "GraphML files"), func() (*source.Source, error) { return graphml.Open(path, o) }
	}
	switch {
	case len(held) == 1:
		return open()
	case len(held) > 1:
		return nil, fmt.Errorf("%s: holds %s: give the path of one", path, strings.Join(held, " and "))
	case onDisk && nodelink.Holds(path):
		// Beside other data, a JSON file is more likely a note about it.
		return nodelink.Open(path, o)
	case !onDisk:
		return nil, fmt.Errorf("%s: a zip is read only in the TU layout (NAME_A.txt) or the OGB layout (raw/edge.csv.gz): unpack any other", path)
	}
	return nil, fmt.Errorf("%s: holds no dataset: %s", path, knownFormats)
}
