package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/viz"
)

// document is what results.md and report.html both show. All of it is plain text.
type document struct {
	Title, Caption string
	// Warning is set while jobs are missing.
	Warning  string
	Cost     string
	Figures  []illustration
	Sections []section
	Command  string
	YAML     string
}

type illustration struct {
	name, caption string
	*viz.Figure
}

// section is a table, whose first Labels columns hold text and the rest numbers.
type section struct {
	Heading, Note string
	Header        []string
	Rows          [][]string
	Labels        int
}

func (p *plan) document(r *Results) *document {
	d := &document{
		Title: cmp.Or(p.title, p.Name), Caption: p.caption, Command: p.command(p.Options), YAML: string(p.Text),
		Cost: fmt.Sprintf("The %d jobs took %.1f core-minutes of processor time, without reading and preparing the data.", r.Finished, r.CoreMinutes),
	}
	if departures := p.departures(); len(departures) > 0 {
		// A caption is free text, so there is no telling which of its words still hold.
		d.Title, d.Caption = d.Title+" ("+strings.Join(departures, "; ")+")", ""
	}
	if r.Finished < r.Jobs {
		d.Warning = fmt.Sprintf("This study is unfinished: %d of its %d jobs have no result.", r.Jobs-r.Finished, r.Jobs)
	}
	if p.format < models.FormatVersion {
		d.Warning = strings.TrimSpace("These jobs are an earlier release's, and have its presets. " + d.Warning)
	}
	overview := r.Overview()
	d.Sections = slices.DeleteFunc([]section{
		{"Test scores", "Mean ± standard deviation over the seeds, each the mean of its folds. In brackets are seeds × folds.", overview[0], overview[1:], 1},
		r.differenceSection(), r.alphaSection(), r.likenessSection(), r.choiceSection(), r.detailSection(),
	}, func(s section) bool { return len(s.Rows) == 0 })
	return d
}

// departures lists how the options depart from the study as it is written.
func (o Options) departures() (all []string) {
	if len(o.Only) > 0 {
		all = append(all, "only "+strings.Join(o.Only, ", "))
	}
	if o.Seeds > 0 {
		all = append(all, fmt.Sprint("seeds ≤ ", o.Seeds))
	}
	return append(all, o.Settings...)
}

// across returns a table with a column for each dataset.
func (r *Results) across(heading, note, corner string, g grid[string]) section {
	s := section{Heading: heading, Note: note, Header: []string{corner}, Rows: slices.Collect(slices.Chunk(g.labels, 1)), Labels: 1}
	for _, c := range r.firstRow() {
		s.Header = append(s.Header, c.Dataset)
		for row, text := range g.column(c.Dataset, blank) {
			s.Rows[row] = append(s.Rows[row], text)
		}
	}
	return s
}

func marked(text string, complete bool) string {
	if complete {
		return text
	}
	return text + " (partial)"
}

func (r *Results) differenceSection() section {
	note := "The difference in the test score, with its 95% confidence interval. A dagger marks one that excludes 0. No correction is made for the number of comparisons."
	if slices.ContainsFunc(r.Differences, func(d Difference) bool { return d.Folds > 1 }) {
		note += " Over several folds the interval is paired, and corrected for overlapping training sets as by Nadeau and Bengio."
	}
	if slices.ContainsFunc(r.Differences, func(d Difference) bool { return d.Folds == 1 }) {
		note += " On a single split it is Welch's over the seeds, needs two on each side, and says nothing about another split."
	}
	var g grid[string]
	for _, d := range r.Differences {
		text := score(d.Mean, d.Metric)
		if d.Low <= d.High {
			text += fmt.Sprintf(" (%s to %s)", score(d.Low, d.Metric), score(d.High, d.Metric))
		}
		if d.Low > 0 || d.High < 0 {
			text += " †"
		}
		g.set(d.Dataset, d.label(), marked(text, d.Complete))
	}
	return r.across("Differences", note, "Models", g)
}

func (r *Results) alphaSection() section {
	const note = "α after the last epoch: mean ± standard deviation over all seeds and folds. A deep model gives the mean of its blocks and heads."
	var g grid[string]
	for _, c := range r.Cells {
		if alphas := defined(c.gather(lastAlpha)); len(alphas) > 0 {
			g.set(c.Dataset, c.Model, marked(withSpread(format("%.3f", mean(alphas)), format("%.3f", deviation(alphas))), c.Complete()))
		}
	}
	return r.across("Kernel weight", note, "Model", g)
}

func (r *Results) likenessSection() section {
	const note = "The mean cosine between the cluster vectors of a test graph, at each stage of a model. The second figure is the same after subtracting the mean vector of all test graphs."
	var g grid[string]
	for _, c := range r.Cells {
		for i, label := range c.stages() {
			g.set(c.Dataset, label, marked(format("%.3f", mean(c.gather(cosine(i))))+" / "+format("%.3f", mean(c.gather(centredCosine(i)))), c.Complete()))
		}
	}
	return r.across("Likeness of clusters", note, "Model: stage", g)
}

func (r *Results) choiceSection() section {
	s := section{
		Heading: "Settings that the search chose", Note: "Each seed and fold chooses for itself, on its validation score alone.",
		Header: []string{"Dataset", "Model", "Settings", "Times"}, Labels: 3,
	}
	for _, c := range r.Cells {
		times := map[string]int{}
		for _, run := range slices.Concat(c.runs...) {
			if run.candidate != nil {
				times[run.candidate.String()]++
			}
		}
		for _, chosen := range slices.SortedFunc(maps.Keys(times), func(a, b string) int { return cmp.Or(times[b]-times[a], cmp.Compare(a, b)) }) {
			s.Rows = append(s.Rows, []string{c.Dataset, c.Model, chosen, strconv.Itoa(times[chosen])})
		}
	}
	return s
}

func (r *Results) detailSection() section {
	s := section{
		Heading: "Each cell", Note: "Both ± are standard deviations: over the seeds' means, and over the folds' means.", Labels: 2,
		Header: []string{"Dataset", "Model", "Seeds × folds", "Test", "± seeds", "± folds", "Published", "Validation", "Parameters", "Core-minutes"},
	}
	for _, c := range r.Cells {
		if c.Seeds == 0 {
			continue
		}
		row := []string{c.Dataset, c.Model, c.counts()}
		for _, x := range []float64{c.Mean, c.SeedStd, c.FoldStd, c.Published, c.Validation} {
			row = append(row, score(x, c.Metric))
		}
		s.Rows = append(s.Rows, append(row, strconv.Itoa(c.Parameters), format("%.1f", c.CoreMinutes)))
	}
	return s
}
