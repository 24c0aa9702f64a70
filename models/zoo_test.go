package models_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/golden"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

// zooTask is a kind of label, on a kind of data.
type zooTask struct {
	name                       string
	info                       data.Info
	nodeFeatures, edgeFeatures bool
	labels                     func(i int, g *graph.Graph) []string
}

var zooTasks = []zooTask{
	{"classes without features", data.Info{Targets: []string{"size"}, Discrete: true}, false, false,
		func(_ int, g *graph.Graph) []string { return []string{strconv.Itoa(min(g.Nodes/6, 2))} }},
	{"regression with edge features", data.Info{Targets: []string{"edges"}, Continuous: true}, true, true,
		func(_ int, g *graph.Graph) []string { return []string{fmt.Sprint(float64(len(g.Edges)) + 0.5)} }},
	{"two targets with missing labels", data.Info{Targets: []string{"large", "density"}, Discrete: true}, true, false,
		func(i int, g *graph.Graph) []string {
			labels := []string{strconv.FormatBool(g.Nodes > 8), strconv.Itoa(min(len(g.Edges)/g.Nodes, 2))}
			if i%5 < len(labels) {
				labels[i%5] = ""
			}
			return labels
		}},
}

// dataset starts with a lone node, nodes without edges, and fewer nodes than clusters.
func (task zooTask) dataset() *data.Dataset {
	random, d := rand.New(rand.NewPCG(1, 2)), &data.Dataset{Info: task.info}
	for i := range 24 {
		g := &graph.Graph{ID: strconv.Itoa(i), Nodes: 4 + random.IntN(14)}
		if i < 3 {
			g.Nodes = []int{1, 5, 3}[i]
		}
		for u := range int32(g.Nodes) {
			for v := range u {
				if i == 2 || i > 2 && random.Float64() < 0.3 {
					g.Edges = append(g.Edges, graph.Edge{u, v})
				}
			}
		}
		if task.nodeFeatures {
			g.NodeFeatures = randomColumns(random, g.Nodes)
		}
		if task.edgeFeatures && len(g.Edges) > 0 {
			g.EdgeFeatures = randomColumns(random, len(g.Edges))
		}
		g.Targets = task.labels(i, g)
		d.Graphs = append(d.Graphs, g)
	}
	return d
}

func randomColumns(random *rand.Rand, rows int) []graph.Column {
	columns := []graph.Column{{Name: "amount"}, {Name: "kind"}}
	for range rows {
		columns[0].Numbers = append(columns[0].Numbers, random.NormFloat64())
		columns[1].Categories = append(columns[1].Categories, strconv.Itoa(random.IntN(3)))
	}
	return columns
}

// reversed returns g with its nodes numbered from the other end.
func reversed(g *graph.Graph) *graph.Graph {
	r, last := &graph.Graph{Nodes: g.Nodes, EdgeFeatures: g.EdgeFeatures}, int32(g.Nodes-1)
	for _, e := range g.Edges {
		r.Edges = append(r.Edges, graph.Edge{last - e[0], last - e[1]})
	}
	for _, c := range g.NodeFeatures {
		c.Numbers, c.Categories = slices.Clone(c.Numbers), slices.Clone(c.Categories)
		slices.Reverse(c.Numbers)
		slices.Reverse(c.Categories)
		r.NodeFeatures = append(r.NodeFeatures, c)
	}
	return r
}

// fit trains a small model on all of a dataset, with settings such as "model=gat heads=2".
func fit(t *testing.T, dataset *data.Dataset, settings string) (*models.Model, []train.Epoch) {
	c, err := models.Preset("paper")
	require.NoError(t, err)
	const small = "folds=1 features=scaled edge_features=true rwse=3 clusters=4 width=8 layers=2 " +
		"batch_size=8 lr=0.02 schedule=constant epochs=10 "
	for setting := range strings.FieldsSeq(small + settings) {
		key, value, _ := strings.Cut(setting, "=")
		require.NoError(t, c.Set(key, value))
	}
	d, err := train.Prepare(t.Context(), dataset, c, 1)
	require.NoError(t, err)
	var all []int
	for i := range d.Examples {
		all = append(all, i)
	}
	trainer, err := train.New(d, train.Fold{Train: all, Validation: all}, 0)
	require.NoError(t, err)
	require.NoError(t, trainer.Run(t.Context()))
	model, err := models.New(d.Blueprint, trainer.Member())
	require.NoError(t, err)
	return model, trainer.History()
}

// predict returns all the numbers of the graphs' predictions.
func predict(t *testing.T, model *models.Model, graphs ...*graph.Graph) (numbers []float64) {
	predictions, errs := model.PredictBatch(graphs)
	for i, p := range predictions {
		require.NoError(t, errs[i])
		numbers = append(numbers, p.Embedding...)
		for _, o := range p.Outcomes {
			numbers = append(append(numbers, o.Value), o.Probabilities...)
		}
	}
	return numbers
}

// checkModel is what every model must pass. It returns the model's predictions.
func checkModel(t *testing.T, task zooTask, settings string) []float64 {
	dataset := task.dataset()
	model, history := fit(t, dataset, settings)
	assert.Less(t, history[len(history)-1].TrainLoss, history[0].TrainLoss, "training lowers the loss")
	want := predict(t, model, dataset.Graphs...)

	file, err := model.MarshalBinary()
	require.NoError(t, err)
	loaded, err := models.Load(file)
	require.NoError(t, err)
	assert.Equal(t, want, predict(t, loaded, dataset.Graphs...), "after saving and loading")

	var alone []float64
	var renumbered []*graph.Graph
	for _, g := range dataset.Graphs {
		alone, renumbered = append(alone, predict(t, model, g)...), append(renumbered, reversed(g))
	}
	golden.Near(t, want, alone, 1e-4, "each graph in a batch of its own")
	golden.Near(t, want, predict(t, model, renumbered...), 1e-4, "with the nodes renumbered")
	return want
}

func TestEveryModelOnEveryTask(t *testing.T) {
	for i, d := range models.Definitions() {
		for j, task := range zooTasks {
			if testing.Short() && j != i%len(zooTasks) {
				continue
			}
			t.Run(d.Name+"/"+task.name, func(t *testing.T) { checkModel(t, task, "model="+d.Name) })
		}
	}
}

func TestEverySettingWorksAndHasAnEffect(t *testing.T) {
	if testing.Short() {
		t.Skip("trains a model for each setting")
	}
	for model, variants := range map[string][]string{
		"cgt-l": {
			"lappe=3", "cluster_rwse=3", "stem=gcn", "stem=mlp", "stem_layers=2",
			"stem=sage", "stem=gatedgcn", "input_skip=true", "queries=mean", "queries=sum",
			"shared_query=true", "residual=sum", "residual=none", "readout=sum", "readout=mean+sum", "readout=attention",
			"partition=random", "repartition=true", "repartition=true edge_drop=0.3", "nodes_per_cluster=2", "clusters=1",
			"cluster_adjacency=normalized", "heads=2", "blocks=2", "cluster_kernel=exp", "feature_map=relu", "dropout=0.1",
		},
		"cgt-t":       {"cluster_kernel=exp form=message", "feature_map=relu form=message", "heads=4 blocks=3"},
		"gat":         {"heads=2", "edge_features=false"},
		"gatedgcn":    {"edge_features=false"},
		"gin":         {"edge_features=false", "layers=1"},
		"transformer": {"heads=2", "attention=kernel", "attention=kernel heads=2", "lappe=2"},
		"gps":         {"heads=2 dropout=0.1", "attention=kernel"},
		"coarsen":     {"levels=1", "levels=5", "repartition=true", "nodes_per_cluster=2", "readout=attention"},
		"diffpool":    {"levels=1", "levels=5", "clusters=1", "readout=attention"},
		"mincut":      {"levels=1", "levels=5", "clusters=1", "readout=attention"},
		"graphvit":    {"heads=2 blocks=2", "cluster_rwse=3", "cluster_adjacency=normalized", "repartition=true edge_drop=0.3"},
	} {
		task := zooTasks[1]
		plain := checkModel(t, task, "model="+model)
		for _, variant := range variants {
			t.Run(model+"/"+variant, func(t *testing.T) {
				assert.NotEqual(t, plain, checkModel(t, task, "model="+model+" "+variant))
			})
		}
	}
}

func TestTheAutoStemFollowsTheEdgeFeatures(t *testing.T) {
	for i, stem := range []string{"sage", "gatedgcn"} {
		dataset := zooTasks[i].dataset()
		auto, _ := fit(t, dataset, "epochs=1 stem=auto")
		named, _ := fit(t, dataset, "epochs=1 stem="+stem)
		assert.Equal(t, predict(t, named, dataset.Graphs...), predict(t, auto, dataset.Graphs...), stem)
	}
}

func TestTheInputSkipIsBlindToEdges(t *testing.T) {
	const width = 8
	dataset := zooTasks[2].dataset()
	wired := dataset.Graphs[10]
	for _, name := range []string{"cgt-l", "graphvit", "coarsen", "diffpool"} {
		model, _ := fit(t, dataset, "epochs=1 rwse=0 input_skip=true model="+name)
		predictions, errs := model.PredictBatch([]*graph.Graph{wired, {Nodes: wired.Nodes, NodeFeatures: wired.NodeFeatures}})
		require.NoError(t, errors.Join(errs...))
		with, without := predictions[0].Embedding, predictions[1].Embedding
		skip := len(with) - 2*width
		golden.Near(t, with[skip:], without[skip:], 1e-5, name)
		assert.Greater(t, floats.Distance(with[:skip], without[:skip], 1), 0.1, name)
	}
}

func TestEachHeadOfEachBlockLearnsItsOwnAlpha(t *testing.T) {
	_, history := fit(t, zooTasks[1].dataset(), "model=cgt-l heads=2 blocks=2")
	names, values := []string{}, map[float64]bool{0.5: true}
	for _, alpha := range history[len(history)-1].Tracked {
		names, values[alpha.Value] = append(names, alpha.Name), true
		assert.Less(t, math.Abs(alpha.Value-0.5), 0.5)
	}
	assert.Equal(t, []string{"block1/head1/alpha", "block1/head2/alpha", "block2/head1/alpha", "block2/head2/alpha"}, names)
	assert.Len(t, values, 5, "all differ, and have left their start")
}

func TestMLPIsBlindToEdges(t *testing.T) {
	dataset := zooTasks[2].dataset()
	model, _ := fit(t, dataset, "model=mlp lappe=2")
	g := dataset.Graphs[10]
	require.NotEmpty(t, g.Edges)
	golden.Near(t, predict(t, model, g), predict(t, model, &graph.Graph{Nodes: g.Nodes, NodeFeatures: g.NodeFeatures}), 1e-5, "without its edges")
}

func TestOnlySoftmaxAttentionRefusesAHugeGraph(t *testing.T) {
	dataset, huge := zooTasks[0].dataset(), &graph.Graph{Nodes: 12_000}
	for _, name := range []string{"transformer", "gps"} {
		softmax, _ := fit(t, dataset, "epochs=1 model="+name)
		_, errs := softmax.PredictBatch([]*graph.Graph{huge, dataset.Graphs[3]})
		assert.ErrorContains(t, errs[0], "attention=kernel")
		assert.NoError(t, errs[1], "the other graphs of its batch are predicted")

		kernelized, _ := fit(t, dataset, "epochs=1 attention=kernel model="+name)
		predict(t, kernelized, huge)
	}
}

func TestASumReadoutSeesTheSizeOfAGraph(t *testing.T) {
	for _, d := range models.Definitions() {
		model, _ := fit(t, zooTasks[0].dataset(), "epochs=1 readout=mean+sum model="+d.Name)
		// Isolated nodes are all alike, and both graphs have as many clusters.
		few, many := predict(t, model, &graph.Graph{Nodes: 8}), predict(t, model, &graph.Graph{Nodes: 80})
		assert.Greater(t, floats.Norm(many, 1), 1.2*floats.Norm(few, 1), d.Name)
	}
}
