package study

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
	"github.com/cgt-go/cgt/internal/fit"
	"github.com/cgt-go/cgt/internal/keyvalue"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/metric"
)

const maxJobs = 1_000_000

// firstFormat is that of the first release, whose jobs are still reported.
const firstFormat models.Format = 1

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

// plan resolves the settings as the release of the given format did. It reads the
// datasets that are not yet among the loaded ones, and adds them.
func (s *Study) plan(ctx context.Context, o Options, format models.Format, loaded map[string]*data.Dataset) (*plan, error) {
	o.Out = cmp.Or(o.Out, filepath.Join("studies", s.Name))
	o.Jobs = cmp.Or(o.Jobs, filepath.Join(o.Out, jobsFolder))
	if o.Shard != (Shard{}) && (o.Shard.Index < 1 || o.Shard.Index > o.Shard.Count) {
		return nil, fmt.Errorf("there is no shard %d among %d", o.Shard.Index, o.Shard.Count)
	}
	datasets, rows, err := s.narrow(o.Only)
	if err != nil {
		return nil, err
	}
	p := &plan{Study: s, Options: o, format: format, rows: rows, byName: map[string]*job{}}
	if p.overrides, err = parseSettings(o.Settings); err != nil {
		return nil, err
	}
	for _, key := range []string{"data", "model"} {
		if p.overrides.get(key) != "" {
			return nil, fmt.Errorf("setting %s: a study has its own lists of datasets and models", key)
		}
	}
	for _, e := range datasets {
		c, err := p.newColumn(ctx, e, loaded)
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
		preset = cmp.Or(e.preset, preset)
		all = append(all, e.settings...)
	}
	c, err := p.format.Start(info, preset)
	if err != nil {
		return c, err
	}
	err = append(all, p.overrides...).apply(p.format, &c)
	return c, err
}

func (p *plan) newColumn(ctx context.Context, e entry, loaded map[string]*data.Dataset) (*column, error) {
	// The settings say how to read the data, and the data says which preset applies.
	config, err := p.resolve(data.Info{}, p.common, e)
	if err != nil {
		return nil, err
	}
	if loaded[e.name] == nil {
		if loaded[e.name], err = datasets.Load(ctx, p.locate(config.Data), config.ReadOptions()); err != nil {
			return nil, err
		}
	}
	c := &column{entry: e, loaded: loaded[e.name], info: loaded[e.name].Info}
	if config, err = p.resolve(c.info, p.common, e); err != nil {
		return nil, err
	}
	// The other settings may be good only together with those of a model.
	neutral, _ := models.Preset("paper") // embedded, so it is there
	neutral.Input, neutral.Protocol = config.Input, config.Protocol
	if c.Outline, err = train.NewOutline(c.loaded, neutral); err != nil {
		return nil, err
	}
	for _, g := range c.loaded.Graphs {
		c.nodes += g.Nodes
	}
	c.folds = fit.Folds(c.Config)
	return c, nil
}

func (p *plan) addCell(c *column, r row) error {
	own := r.model.perDataset[keyvalue.Key(c.name)]
	cell := cellPlan{seeds: cmp.Or(own.seeds, lesser(c.seeds, r.model.seeds), p.common.seeds, 1)}
	if p.overrides.get("seeds") != "" {
		cell.seeds = c.Config.Seeds
	}
	cell.seeds = lesser(cell.seeds, p.Seeds)
	p.planned += cell.seeds * len(c.folds) * len(r.candidates)
	if p.planned > maxJobs {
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
		// The first release gave the same training two keys, with its decay_limit and without.
		if p.format == firstFormat && !p.hasJobs(recipe) {
			recipe.identify(config.Migrated(len(c.Folds[0].Train)))
		}
		cell.recipes = append(cell.recipes, recipe)
	}
	c.cells = append(c.cells, cell)
	return nil
}

func (p *plan) hasJobs(r *recipe) bool {
	files, _ := fs.Glob(os.DirFS(p.Jobs), r.key+"-*.json")
	return len(files) > 0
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
			name := r.jobName(seed, fold)
			if p.byName[name] != nil {
				continue
			}
			p.byName[name] = &job{recipe: r, Job: &fit.Job{
				Name: fmt.Sprintf("%s, %s, seed %d fold %d", r.column.name, r.label, seed, fold), Seed: seed, Fold: fold,
				Checkpoint: filepath.Join(p.Jobs, name+".checkpoint"), Size: float64(r.column.nodes) * float64(r.config.Width), Epochs: r.config.Epochs,
			}}
			p.jobs = append(p.jobs, p.byName[name])
		}
	}
}

// check finds the mistakes that only building the model shows, such as heads
// that do not divide the width, and a loss that this program lacks.
func (r *recipe) check() error {
	blueprint := models.Blueprint{Config: r.config, Task: r.column.Task}
	if _, err := train.CostFor(blueprint); err != nil {
		return err
	}
	layout := data.Layout{Features: 1, EdgeFeatures: 1, ClusterRWSE: r.config.Preparation().ClusterRWSE}
	_, err := layers.NewNetwork(layers.NewParameters(ops.Float32, 0), layout, layers.Evaluation, func(s *layers.Scope, b *layers.Batch) {
		outputs, _ := blueprint.Forward(s, b)
		s.Keep(outputs, new(ops.Matrix[float64]))
	})
	return err
}
