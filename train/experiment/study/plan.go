package study

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
	"github.com/cgt-go/cgt/internal/keyvalue"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/metric"
)

const maxJobs = 1_000_000

// plan is a study with its data read and its settings resolved.
type plan struct {
	*Study
	Options
	format    models.Format
	overrides settings
	rows      []row
	columns   []*column
	// jobs are in the order in which they run, each once.
	jobs    []*job
	byName  map[string]*job
	planned int // counts a job once for each row that has it
}

// column is a dataset, with what all models on it share.
type column struct {
	entry
	train.Outline
	info  data.Info
	nodes int
	folds []int // those that are run, counted from 1
	// cells has an entry for each row.
	cells []cellPlan
	// loaded is dropped as soon as no job needs it.
	loaded *data.Dataset
}

func (c *column) metric() metric.Name { return metric.Name(c.Config.Metric) }

// cellPlan is one row on one dataset.
type cellPlan struct {
	seeds int
	// recipes has an entry for each of the row's candidates.
	recipes []*recipe
}

// recipe is all that decides a job besides its seed and fold.
type recipe struct {
	column   *column
	label    string
	config   models.Config
	settings map[string]string
	key      string
}

func (s *Study) plan(ctx context.Context, o Options) (*plan, error) {
	return s.planAs(ctx, o, models.FormatVersion)
}

func (s *Study) planAs(ctx context.Context, o Options, format models.Format) (*plan, error) {
	p := &plan{Study: s, format: format, Options: o.withFolders(s.Name), byName: map[string]*job{}}
	datasets, rows, err := s.narrow(o.Only)
	if err = cmp.Or(err, o.Shard.check()); err != nil {
		return nil, err
	}
	if p.overrides, err = parseSettings(o.Settings); err != nil {
		return nil, err
	}
	for _, key := range []string{"data", "model"} {
		if p.overrides.get(key) != "" {
			return nil, fmt.Errorf("setting %s: a study has its own lists of datasets and models", key)
		}
	}
	p.rows = rows
	for _, e := range datasets {
		c, err := p.newColumn(ctx, e)
		if err != nil {
			return nil, fmt.Errorf("%s: line %d: dataset %s: %w", s.source, e.line, e.name, err)
		}
		for _, r := range rows {
			if err := p.addCell(c, r); err != nil {
				return nil, fmt.Errorf("%s: line %d: model %s on %s: %w", s.source, r.model.line, r.name, e.name, err)
			}
		}
		p.columns = append(p.columns, c)
	}
	p.listJobs()
	return p, nil
}

// resolve returns the settings of the entries, of which later ones prevail.
func (p *plan) resolve(info data.Info, entries ...entry) (models.Config, error) {
	var preset string
	var all settings
	for _, e := range entries {
		preset, all = cmp.Or(e.preset, preset), append(all, e.settings...)
	}
	c, err := p.format.Start(info, preset)
	if err != nil {
		return c, err
	}
	err = append(all, p.overrides...).apply(p.format, &c)
	return c, err
}

func (p *plan) newColumn(ctx context.Context, e entry) (*column, error) {
	// The settings say how to read the data, and the data says which preset applies.
	config, err := p.resolve(data.Info{}, p.common, e)
	if err != nil {
		return nil, err
	}
	c := &column{entry: e}
	if c.loaded, err = datasets.Load(ctx, p.locate(config.Data), config.ReadOptions()); err != nil {
		return nil, err
	}
	c.info = c.loaded.Info
	if config, err = p.resolve(c.info, p.common, e); err != nil {
		return nil, err
	}
	// The other settings may be good only together with those of a model.
	neutral := paper()
	neutral.Input, neutral.Protocol = config.Input, config.Protocol
	if c.Outline, err = train.NewOutline(c.loaded, neutral); err != nil {
		return nil, err
	}
	for _, g := range c.loaded.Graphs {
		c.nodes += g.Nodes
	}
	for fold := 1; fold <= len(c.Folds); fold++ {
		if len(config.OnlyFolds) == 0 || slices.Contains(config.OnlyFolds, fold) {
			c.folds = append(c.folds, fold)
		}
	}
	return c, nil
}

func (p *plan) addCell(c *column, r row) error {
	own := r.model.perDataset[keyvalue.Key(c.name)]
	cell := cellPlan{seeds: cmp.Or(own.seeds, lesser(c.seeds, r.model.seeds), p.common.seeds, 1)}
	if p.overrides.get("seeds") != "" {
		cell.seeds = c.Config.Seeds
	}
	cell.seeds = lesser(cell.seeds, p.Seeds)
	if p.planned += cell.seeds * len(c.folds) * len(r.candidates); p.planned > maxJobs {
		return fmt.Errorf("the study has more than the limit of %d jobs", maxJobs)
	}
	for _, candidate := range r.candidates {
		config, err := p.resolve(c.info, p.common, c.entry, r.model, own, entry{settings: slices.Concat(r.point, candidate)})
		if err != nil {
			return err
		}
		config.Input, config.Protocol = c.Config.Input, c.Config.Protocol
		if err := config.Validate(); err != nil {
			return err
		}
		recipe := &recipe{column: c, label: r.name, config: config}
		if candidate != nil {
			recipe.label += " " + candidate.String()
		}
		recipe.identify(config)
		if found, _ := fs.Glob(os.DirFS(p.Jobs), recipe.key+"-*"); p.format == 1 && found == nil {
			recipe.identify(config.Migrated(len(c.Folds[0].Train)))
		}
		cell.recipes = append(cell.recipes, recipe)
	}
	c.cells = append(c.cells, cell)
	return nil
}

// lesser returns the lesser of two limits, where 0 is none.
func lesser(a, b int) int {
	if a > 0 && b > 0 {
		return min(a, b)
	}
	return max(a, b)
}

// listJobs goes seed by seed, so that the whole table fills before any cell has
// its second seed.
func (p *plan) listJobs() {
	for seed := range maxSeeds {
		for _, c := range p.columns {
			for _, cell := range c.cells {
				if seed < cell.seeds {
					p.addJobs(cell.recipes, c.Config.Seed+seed)
				}
			}
		}
	}
}

func (p *plan) addJobs(recipes []*recipe, seed int) {
	for _, r := range recipes {
		for _, fold := range r.column.folds {
			if name := r.jobName(seed, fold); p.byName[name] == nil {
				j := &job{recipe: r, seed: seed, fold: fold}
				p.byName[name], p.jobs = j, append(p.jobs, j)
			}
		}
	}
}

// check finds the mistakes that only building the model shows, such as heads
// that do not divide the width.
func (r *recipe) check() error {
	layout := data.Layout{Features: 1, EdgeFeatures: 1, ClusterRWSE: r.config.Preparation().ClusterRWSE}
	_, err := layers.NewNetwork(layers.NewParameters(ops.Float32, 0), layout, layers.Evaluation, func(s *layers.Scope, b *layers.Batch) {
		outputs, _ := models.Blueprint{Config: r.config, Task: r.column.Task}.Forward(s, b)
		s.Keep(outputs, new(ops.Matrix[float64]))
	})
	return err
}
