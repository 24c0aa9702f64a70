package tu

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/data/internal/source"
)

// Format is this format's name for people.
const Format = "TU"

// The files of a dataset, by what follows its name.
const (
	edgesFile           = "_A.txt"
	indicatorFile       = "_graph_indicator.txt"
	graphLabelsFile     = "_graph_labels.txt"
	graphAttributesFile = "_graph_attributes.txt"
)

// stems returns the path of each dataset in folder, up to the end of its name.
func stems(folder *input.Folder) []string {
	// Either file is enough, so that the lack of the other is reported by name.
	if found := folder.Stems(indicatorFile); len(found) > 0 {
		return found
	}
	return folder.Stems(edgesFile)
}

// Name returns the name of the TU dataset in folder, or "" if there is none.
func Name(folder *input.Folder) string {
	if found := stems(folder); len(found) > 0 {
		return path.Base(found[0])
	}
	return ""
}

// Open reads the dataset in folder, which the Source then owns. Any line of the
// edge list may belong to any graph, so all files are read before it returns.
func Open(ctx context.Context, folder *input.Folder, o source.Options) (*source.Source, error) {
	found := stems(folder)
	if len(found) != 1 {
		return nil, fmt.Errorf("%s: holds %d TU datasets (%s): give the folder of one", folder.Path(""), len(found), strings.Join(found, ", "))
	}
	if err := input.RefuseRoles(o, Format); err != nil {
		return nil, fmt.Errorf("%s: %w", folder.Path(""), err)
	}
	r := &reader{ctx: ctx, folder: folder, stem: found[0], lenient: o.Unlabelled}
	src := &source.Source{Format: Format, Directed: true, Records: r.records, Close: folder.Close}
	if err := r.readTargets(o, src); err != nil {
		return nil, err
	}
	if err := r.readNodes(); err != nil {
		return nil, err
	}
	if err := r.readEdges(); err != nil {
		return nil, err
	}
	if err := r.readFeatures(o); err != nil {
		return nil, err
	}
	return src, nil
}

// reader holds a dataset between reading its files and handing out its graphs.
type reader struct {
	ctx    context.Context
	folder *input.Folder
	stem   string
	// lenient makes a fault cost only the graphs that it concerns.
	lenient bool

	// targets has a row per graph, read from labelFile. Both may be empty.
	targets     [][]string
	targetCount int
	labelFile   string

	nodes     []node
	edgeCount int
	graphs    []part
	// edgeGraphs holds each edge's graph, where edges have features.
	edgeGraphs []int32
	// features holds the columns of all nodes and edges, in the files' order.
	features graph.Graph
}

// file returns the base name of one of the dataset's files.
func (r *reader) file(suffix string) string { return path.Base(r.stem + suffix) }

// blame moves a row's fault, if it has one, to the graphs that it spoils.
func (r *reader) blame(row *input.Rows, graphs ...int32) {
	if !r.lenient {
		return
	}
	fault := row.Forgive()
	for _, g := range graphs {
		r.graphs[g].err = cmp.Or(r.graphs[g].err, fault)
	}
}

func (r *reader) records(yield func(source.Record, error) bool) {
	edges := []graph.Edge{}
	for i := range r.graphs {
		p := r.graphs[i]
		r.graphs[i] = part{} // The collector may have it once it is unpacked.
		edges = p.unpackEdges(edges)
		g := &graph.Graph{
			Nodes:        len(p.nodeRows),
			Edges:        edges,
			NodeFeatures: gather(r.features.NodeFeatures, p.nodeRows),
			EdgeFeatures: gather(r.features.EdgeFeatures, p.edgeRows),
			Targets:      make([]string, r.targetCount),
		}
		if r.labelFile != "" {
			g.Targets = slices.Clip(r.targets[i])
		}
		if !yield(source.Record{Graph: g, Err: p.err}, nil) {
			return
		}
	}
}
