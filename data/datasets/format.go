package datasets

import (
	"fmt"
	"os"
	"strings"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/internal/csvfolder"
	"github.com/cgt-go/cgt/data/internal/graphml"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/jsonl"
	"github.com/cgt-go/cgt/data/internal/moltable"
	"github.com/cgt-go/cgt/data/internal/nodelink"
	"github.com/cgt-go/cgt/data/internal/ogb"
	"github.com/cgt-go/cgt/data/internal/tu"
)

const knownFormats = "the formats are a table with a SMILES column (.csv, .tsv, .txt, .smi), " +
	"JSON Lines (.jsonl, .ndjson), GraphML (.graphml) and node-link JSON (.json), all with or without .gz; " +
	"a folder of .graphml or .json files; a folder with nodes.csv and edges.csv; " +
	"and a zip or folder in the TU layout (NAME_A.txt) or the OGB layout (raw/edge.csv.gz)"

// openReader picks the reader for s.place.
func (s *Source) openReader(o data.Options) (*input.Source, error) {
	path := s.place.path
	if path == "" {
		return openGenerated(s.place.name, o)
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
		return moltable.Open(path, o)
	case ".jsonl", ".ndjson":
		return jsonl.Open(path, o)
	case graphml.Extension:
		return graphml.Open(path, o)
	case nodelink.Extension:
		return nodelink.Open(path, o)
	}
	return nil, fmt.Errorf("%s: unknown format: %s", path, knownFormats)
}

// openFolder opens a folder on disk, or a zip, by what it holds.
func (s *Source) openFolder(o data.Options, onDisk bool) (_ *input.Source, err error) {
	path := s.place.path
	if s.folder, err = input.OpenFolder(path); err != nil {
		return nil, err
	}
	var held []string
	var open func() (*input.Source, error)
	for _, stem := range tu.Datasets(s.folder) {
		held, open = append(held, "a TU dataset ("+stem+")"), func() (*input.Source, error) { return tu.Open(s.ctx, s.folder, stem, o) }
	}
	for _, root := range ogb.Datasets(s.folder) {
		held, open = append(held, "an OGB dataset ("+root+"raw)"), func() (*input.Source, error) { return ogb.Open(s.ctx, s.folder, root, o) }
	}
	if csvfolder.Holds(path) {
		held, open = append(held, "tables of nodes and edges"), func() (*input.Source, error) { return csvfolder.Open(path, o) }
	}
	if input.Files(path, graphml.Extension) != nil {
		held, open = append(held, "GraphML files"), func() (*input.Source, error) { return graphml.Open(path, o) }
	}
	switch {
	case len(held) == 1:
		return open()
	case len(held) > 1:
		return nil, fmt.Errorf("%s: holds %s: give the path of one", path, strings.Join(held, " and "))
	case input.Files(path, nodelink.Extension) != nil:
		// Beside other data, a JSON file is more likely a note about it.
		return nodelink.Open(path, o)
	case !onDisk:
		return nil, fmt.Errorf("%s: a zip is read only in the TU layout (NAME_A.txt) or the OGB layout (raw/edge.csv.gz): unpack any other", path)
	}
	return nil, fmt.Errorf("%s: holds no dataset: %s", path, knownFormats)
}
