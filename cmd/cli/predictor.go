package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/internal/parallel"
	"github.com/cgt-go/cgt/internal/runfolder"
	"github.com/cgt-go/cgt/internal/sheet"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

// A batch of predictions ends at this many graphs or nodes.
const batchGraphs, batchNodes = 64, 20_000

// predictor writes a CSV row for each graph, in their order, while it reads. One
// that cannot be read gets its reason in the column "error", and the others go on.
type predictor struct {
	model   *models.Model
	threads int
	out     *sheet.Writer
	columns []string
	tally   train.Tally

	rows, labelled, unseen int
	bad, strangeLabels     faults
	warnings               []string
}

type faults struct {
	count int
	first error
}

func (f *faults) add(err error) {
	f.count++
	f.first = cmp.Or(f.first, err)
}

func (p *predictor) write(ctx context.Context, w io.Writer, source *datasets.Source) error {
	task := p.model.Blueprint().Task
	p.out, p.columns, p.tally = sheet.NewWriter(w), runfolder.OutcomeColumns(task), train.NewTally(task)
	p.out.Write(slices.Concat([]string{"id"}, p.columns, []string{"error"}))

	var full [][]data.Record
	var batch []data.Record
	nodes := 0
	for record, err := range source.Records() {
		if err != nil {
			return cmp.Or(p.writeBatches(ctx, append(full, batch)), err)
		}
		batch = append(batch, record)
		nodes += record.Graph.Nodes
		if len(batch) == batchGraphs || nodes >= batchNodes {
			full = append(full, batch)
			batch, nodes = nil, 0
		}
		if len(full) == 4*parallel.Threads(p.threads) {
			if err := p.writeBatches(ctx, full); err != nil {
				return err
			}
			full = nil
		}
	}
	return p.writeBatches(ctx, append(full, batch))
}

func (p *predictor) writeBatches(ctx context.Context, batches [][]data.Record) error {
	predictions, errs := make([][]models.Prediction, len(batches)), make([][]error, len(batches))
	err := parallel.For(ctx, len(batches), p.threads, func(b int) error {
		graphs := make([]*graph.Graph, len(batches[b]))
		for i, record := range batches[b] {
			if record.Err == nil {
				graphs[i] = record.Graph
			}
		}
		predictions[b], errs[b] = p.model.PredictBatch(graphs)
		return nil
	})
	if err != nil {
		return err
	}
	for b, batch := range batches {
		for i, record := range batch {
			p.writeRow(record.Graph, predictions[b][i], cmp.Or(record.Err, errs[b][i]))
		}
	}
	return p.out.Flush()
}

func (p *predictor) writeRow(g *graph.Graph, prediction models.Prediction, err error) {
	p.rows++
	if err != nil {
		p.bad.add(err)
		p.out.Write(slices.Concat([]string{g.ID}, make([]string, len(p.columns)), []string{err.Error()}))
		return
	}
	p.out.Write(slices.Concat([]string{g.ID}, runfolder.OutcomeCells(prediction.Outcomes), []string{""}))
	if p.rows-p.bad.count <= batchGraphs { // the first graphs speak for the file
		for _, warning := range p.model.Blueprint().Schema.Warnings(g) {
			if !slices.Contains(p.warnings, warning) {
				p.warnings = append(p.warnings, warning)
			}
		}
	}
	if prediction.Unseen > 0 {
		p.unseen++
	}
	truth, err := p.model.Blueprint().Task.Encode(g.Targets)
	if err != nil {
		p.strangeLabels.add(err)
	}
	if len(fit.Defined(truth)) > 0 {
		p.labelled++
		p.tally.Add(truth, prediction.Outcomes)
	}
}

func (p *predictor) conclude(log io.Writer) {
	if p.unseen > 0 {
		fmt.Fprintf(log, "warning: %d of the graphs had a category, degree or missing number that training never met\n", p.unseen)
	}
	if p.strangeLabels.count > 0 {
		fmt.Fprintf(log, "warning: %d of the labels are left out of the scores: %v\n", p.strangeLabels.count, p.strangeLabels.first)
	}
	if p.bad.count > 0 {
		fmt.Fprintf(log, "warning: %d of %d rows have an error in place of a prediction, starting with: %v\n", p.bad.count, p.rows, p.bad.first)
	}
	if p.labelled > 0 {
		fmt.Fprintf(log, "scores on the %d labelled rows, which may include training graphs:\n", p.labelled)
		for _, name := range train.Metrics(p.model.Blueprint().Task) {
			fmt.Fprintf(log, "  %-18s %v\n", name.Title(), fit.Number(name.Score(p.tally)))
		}
	}
}
