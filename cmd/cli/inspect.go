package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/train/experiment"
)

type inspectCommand struct {
	Data  string  `arg:"" help:"A path, or a dataset's name."`
	Graph *string `placeholder:"ID" help:"Show the clusters of this one graph."`
	graphOutput
	dataFlags
	threadsFlag
}

func (*inspectCommand) Help() string {
	return "Example:\n\n    cgt inspect PROTEINS --set clusters=8\n    cgt inspect PROTEINS --graph 0 --out clusters.png"
}

func (i *inspectCommand) Run(c *console) error {
	if i.Graph != nil {
		return i.showGraph(c)
	}
	if i.Out != "" {
		return errors.New("--out draws one graph: name it with --graph")
	}
	in, err := experiment.Inspect(c.ctx, i.request(i.Data), int(i.Threads))
	if err != nil {
		return err
	}
	c.warn(in.Warnings)
	if !i.JSON {
		return printInspection(c.out, in)
	}
	encoder := json.NewEncoder(c.out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(in)
}

func (i *inspectCommand) showGraph(c *console) error {
	if err := c.checkOutput(i.Out, i.Data); err != nil {
		return err
	}
	e, err := experiment.InspectGraph(c.ctx, i.request(i.Data), *i.Graph)
	if err != nil {
		return err
	}
	return i.write(c, e)
}

func printInspection(w io.Writer, in *experiment.Inspection) error {
	t, graphs := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0), float64(in.Graphs)
	fmt.Fprintf(t, "data\t%s (%s)\n", in.Name, in.Format)
	fmt.Fprintf(t, "graphs\t%d\n", in.Graphs)
	fmt.Fprintf(t, "nodes\t%d: %.1f a graph, at most %d\n", in.Nodes, float64(in.Nodes)/graphs, in.LargestGraph)
	fmt.Fprintf(t, "edges\t%d: %.1f a graph, undirected\n", in.Edges, float64(in.Edges)/graphs)
	fmt.Fprintf(t, "node features\t%d, from %s\n", in.Features, cmp.Or(describeColumns(in.Columns.Nodes), "the degree"))
	fmt.Fprintf(t, "edge features\t%s\n", cmp.Or(describeColumns(in.Columns.Edges), "none"))
	fmt.Fprintf(t, "task\t%s\n", cmp.Or(in.Task, "unknown: name the labels with --target"))
	if classes := slices.Sorted(maps.Keys(in.Classes)); len(classes) > 0 {
		for i, class := range classes {
			classes[i] = fmt.Sprintf("%s (%d)", class, in.Classes[class])
		}
		fmt.Fprintf(t, "classes\t%s\n", abridged(classes))
	}
	fmt.Fprintf(t, "clusters\t%.1f a graph, of %.1f nodes each with their overlap\n", in.MeanClusters, in.MeanClusterSize)
	fmt.Fprintf(t, "edge cut\t%.2f a graph; the largest part is %.3f times an even one\n", in.MeanEdgeCut, in.MeanBalance)
	return t.Flush()
}

func describeColumns(fields []data.Field) string {
	var names []string
	for i, f := range fields {
		kind := "number"
		if f.Categorical {
			kind = "category"
		}
		names = append(names, fmt.Sprintf("%s (%s)", cmp.Or(f.Name, fmt.Sprint("column ", i)), kind))
	}
	return abridged(names)
}

func abridged(items []string) string {
	const most = 12
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}
