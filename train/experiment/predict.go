package experiment

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/parallel"
	"github.com/cgt-go/cgt/internal/sheet"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/metric"
)

// A batch of predictions ends at this many graphs or nodes.
const batchGraphs, batchNodes = 64, 20_000

// Predicted sums up what [Predict] wrote.
type Predicted struct {
	// Bad of the Rows have an error, and the first of those is FirstError.
	Rows, Bad  int
	FirstError error
	// Scores covers the Labelled rows, and is nil if there are none.
	Labelled int
	Scores   map[metric.Name]Number
	Warnings []string
}

// Predict writes a CSV row for each graph of the source, in its order, while it
// reads. A graph that cannot be read gets its reason in the column "error", and
// the others go on. Open the source with the model's ReadOptions.
func Predict(ctx context.Context, m *models.Model, source *datasets.Source, w io.Writer, threads int) (Predicted, error) {
	task := m.Blueprint().Task
	p := &predicting{model: m, task: task, columns: outcomeColumns(task), tally: train.NewTally(task), out: sheet.NewWriter(w)}
	p.out.Write(slices.Concat([]string{"id"}, p.columns, []string{"error"}))

	batches, nodes := [][]data.Record{nil}, 0
	var failure error
	for record, err := range source.Records() {
		if failure = err; err != nil {
			break
		}
		last := len(batches) - 1
		batches[last], nodes = append(batches[last], record), nodes+record.Graph.Nodes
		if len(batches[last]) < batchGraphs && nodes < batchNodes {
			continue
		}
		if len(batches) >= 4*parallel.Threads(threads) {
			if err := p.write(ctx, batches, threads); err != nil {
				return p.Predicted, err
			}
			batches = batches[:0]
		}
		batches, nodes = append(batches, nil), 0
	}
	if err := p.write(ctx, batches, threads); err != nil {
		return p.Predicted, err
	}
	p.conclude(source.Warnings())
	return p.Predicted, failure
}

type predicting struct {
	Predicted
	model   *models.Model
	task    models.Task
	columns []string
	out     *sheet.Writer
	tally   train.Tally

	unseen, strangeLabels int
	firstStrangeLabel     error
}

func (p *predicting) write(ctx context.Context, batches [][]data.Record, threads int) error {
	predictions, errs := make([][]models.Prediction, len(batches)), make([][]error, len(batches))
	err := parallel.For(ctx, len(batches), threads, func(b int) error {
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
			if record.Err == nil {
				record.Err = errs[b][i]
			}
			p.writeRow(record, predictions[b][i])
		}
	}
	return p.out.Flush()
}

func (p *predicting) writeRow(record data.Record, prediction models.Prediction) {
	p.Rows++
	id := []string{record.Graph.ID}
	if record.Err != nil {
		if p.Bad++; p.Bad == 1 {
			p.FirstError = record.Err
		}
		p.out.Write(slices.Concat(id, make([]string, len(p.columns)), []string{record.Err.Error()}))
		return
	}
	p.out.Write(slices.Concat(id, outcomeCells(prediction.Outcomes), []string{""}))
	if p.Rows-p.Bad <= batchGraphs { // the first graphs speak for the file
		for _, warning := range p.model.Blueprint().Schema.Warnings(record.Graph) {
			if !slices.Contains(p.Warnings, warning) {
				p.Warnings = append(p.Warnings, warning)
			}
		}
	}
	if prediction.Unseen > 0 {
		p.unseen++
	}
	truth, err := p.task.Encode(record.Graph.Targets)
	if err != nil {
		if p.strangeLabels++; p.strangeLabels == 1 {
			p.firstStrangeLabel = err
		}
	}
	if slices.ContainsFunc(truth, func(label float64) bool { return !math.IsNaN(label) }) {
		p.Labelled++
		p.tally.Add(truth, prediction.Outcomes)
	}
}

func (p *predicting) conclude(warnings []string) {
	p.Warnings = append(p.Warnings, warnings...)
	if p.unseen > 0 {
		p.Warnings = append(p.Warnings, fmt.Sprintf("%d of the graphs had a category, degree or missing number that training never met", p.unseen))
	}
	if p.strangeLabels > 0 {
		p.Warnings = append(p.Warnings, fmt.Sprintf("%d of the labels are left out of the scores: %v", p.strangeLabels, p.firstStrangeLabel))
	}
	if p.Labelled > 0 {
		p.Scores = map[metric.Name]Number{}
		for _, name := range train.Metrics(p.task) {
			p.Scores[name] = Number(name.Score(p.tally))
		}
	}
}
