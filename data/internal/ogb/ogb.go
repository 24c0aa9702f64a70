package ogb

import (
	"context"
	"fmt"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/input"
)

// Format is this format's name for people.
const Format = "OGB"

// The files of a dataset, each with or without .gz.
const (
	nodeCountsFile   = "raw/num-node-list.csv"
	edgeCountsFile   = "raw/num-edge-list.csv"
	edgesFile        = "raw/edge.csv"
	nodeFeaturesFile = "raw/node-feat.csv"
	edgeFeaturesFile = "raw/edge-feat.csv"
	labelsFile       = "raw/graph-label.csv"
	mappingFile      = "mapping/mol.csv"
)

// The number of codes that OGB gives an atom and a bond.
const atomCodes, bondCodes = 9, 3

// Datasets returns the path of each dataset in folder.
func Datasets(folder *input.Folder) []string { return folder.Datasets(nodeCountsFile, edgesFile) }

// Open reads what one of the folder's [Datasets] says of each graph, and leaves
// nodes and edges to be streamed.
func Open(ctx context.Context, folder *input.Folder, root string, o data.Options) (*input.Source, error) {
	// The split option names a folder of splits here, not a column.
	columnRoles := o
	columnRoles.Split = ""
	if err := input.RefuseRoles(folder.Path(""), columnRoles, Format); err != nil {
		return nil, err
	}
	r := &reader{ctx: ctx, folder: folder, root: root, options: o}
	for _, step := range []func() error{r.readCounts, r.readTargets, r.readSplits, r.readWidths} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return &input.Source{Info: data.Info{Format: Format, Targets: r.targetNames, Molecules: r.molecules}, Each: r.each}, nil
}

type reader struct {
	ctx     context.Context
	folder  *input.Folder
	root    string
	options data.Options

	// These have an entry per graph.
	nodeCounts, edgeCounts []int
	targets                [][]string
	splits                 []graph.Split

	targetNames          []string
	nodeWidth, edgeWidth int
	molecules            bool
}

func (r *reader) has(name string) bool    { return r.folder.Has(r.root + name) }
func (r *reader) path(name string) string { return r.folder.Path(r.root + name) }

func (r *reader) readCounts() (err error) {
	if r.nodeCounts, err = r.readCountList(nodeCountsFile, "nodes", graph.MaxNodes); err != nil {
		return err
	}
	if r.edgeCounts, err = r.readCountList(edgeCountsFile, "edges", graph.MaxEdges); err != nil {
		return err
	}
	return r.checkGraphCount(edgeCountsFile, len(r.edgeCounts))
}

func (r *reader) readCountList(name, noun string, limit int) (counts []int, err error) {
	var count [1]int
	err = r.folder.Each(r.ctx, r.root+name, func(row *input.Rows) {
		if row.Ints(count[:]); count[0] < 0 || count[0] > limit {
			row.Fail("%d %s: a graph has from 0 to %d", count[0], noun, limit)
		}
		counts = append(counts, count[0])
	})
	return counts, err
}

func (r *reader) checkGraphCount(name string, rows int) error {
	if rows != len(r.nodeCounts) {
		return fmt.Errorf("%s: %d rows, but %s has %d graphs", r.path(name), rows, nodeCountsFile, len(r.nodeCounts))
	}
	return nil
}

// readWidths counts the feature columns, which a graph without edges has too,
// and tells molecules from other graphs.
func (r *reader) readWidths() (err error) {
	if r.nodeWidth, err = r.width(nodeFeaturesFile); err != nil {
		return err
	}
	if r.edgeWidth, err = r.width(edgeFeaturesFile); err != nil {
		return err
	}
	r.molecules = r.nodeWidth == atomCodes && r.has(edgeFeaturesFile) && (r.edgeWidth == bondCodes || r.edgeWidth == 0) &&
		(r.has(mappingFile) || r.has(splitFile(usualSplit, "train")))
	return nil
}

func (r *reader) width(name string) (int, error) {
	if !r.has(name) {
		return 0, nil
	}
	rows, err := r.folder.Rows(r.ctx, r.root+name)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	if !rows.Next() {
		return 0, rows.Err()
	}
	// A fault in this row is reported with its graph.
	return len(rows.AppendNumbers(nil)), nil
}
