package tu

import (
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/input"
	"github.com/cgt-go/cgt/internal/graphs"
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

// Datasets returns the path of each dataset in folder, up to the end of its name.
func Datasets(folder *input.Folder) []string { return folder.Datasets(indicatorFile, edgesFile) }

// Open reads one of the folder's [Datasets]. Any line of the edge list may belong
// to any graph, so all files are read before it returns.
func Open(ctx context.Context, folder *input.Folder, stem string, o data.Options) (*input.Source, error) {
	if err := input.RefuseRoles(folder.Path(""), o, Format); err != nil {
		return nil, err
	}
	r := &reader{ctx: ctx, folder: folder, stem: stem, options: o, info: data.Info{Name: path.Base(stem), Format: Format}}
	for _, step := range []func() error{r.readTargets, r.readNodes, r.readEdges, r.readFeatures} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return &input.Source{Info: r.info, Directed: true, Each: r.each}, nil
}

// reader holds a dataset between reading its files and handing out its graphs.
type reader struct {
	ctx     context.Context
	folder  *input.Folder
	stem    string
	options data.Options
	info    data.Info

	// targets has a row per graph, read from labelFile. Both may be empty.
	targets   [][]string
	labelFile string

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

// blame moves a row's fault, if it has one, to the graphs that it spoils. In
// training the fault stays, and ends the reading.
func (r *reader) blame(row *input.Rows, graphs ...int32) {
	if !r.options.Unlabelled {
		return
	}
	fault := row.Forgive()
	for _, g := range graphs {
		r.graphs[g].err = cmp.Or(r.graphs[g].err, fault)
	}
}

func (r *reader) each(visit func(data.Record) error) error {
	edges := []graph.Edge{}
	for i := range r.graphs {
		p := r.graphs[i]
		r.graphs[i] = part{} // The collector may have it once it is unpacked.
		edges = p.unpackEdges(edges)
		g := &graph.Graph{
			Nodes:        len(p.nodeRows),
			Edges:        edges,
			NodeFeatures: graphs.PickRows(r.features.NodeFeatures, p.nodeRows),
			EdgeFeatures: graphs.PickRows(r.features.EdgeFeatures, p.edgeRows),
			Targets:      make([]string, len(r.info.Targets)),
		}
		if r.labelFile != "" {
			g.Targets = slices.Clip(r.targets[i])
		}
		if err := visit(data.Record{Graph: g, Err: p.err}); err != nil {
			return err
		}
	}
	return nil
}
