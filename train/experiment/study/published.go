package study

import (
	"math"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train/metric"
)

// benchmark is how the paper scores a dataset, and what it reports.
type benchmark struct {
	metric metric.Name
	split  string
	scores map[string]float64
}

func tu(clusterGT, gcn, gin float64) benchmark {
	return benchmark{metric.Accuracy, "published", map[string]float64{"Cluster-GT": clusterGT, "GCN": gcn, "GIN": gin}}
}

// benchmarks holds the figures of Huang, Song, Zhou and Lin (arXiv:2410.06746).
var benchmarks = map[string]benchmark{
	"IMDB-BINARY": tu(0.7510, 0.7326, 0.7278),
	"IMDB-MULTI":  tu(0.5213, 0.5039, 0.4813),
	"COLLAB":      tu(0.8043, 0.8059, 0.7819),
	"MUTAG":       tu(0.8711, 0.6950, 0.8139),
	"PROTEINS":    tu(0.7648, 0.7324, 0.7146),
	"DD":          tu(0.7915, 0.7205, 0.7079),
	"ZINC":        {metric.MAE, "given", map[string]float64{"Cluster-GT": 0.071, "GraphGPS": 0.070, "Graph ViT": 0.085}},
	"ogbg-molhiv": {metric.ROCAUC, "given", map[string]float64{"Cluster-GT": 0.8093, "GraphGPS": 0.7880, "Graph ViT": 0.7792}},
}

// paperNames has the paper's name for each model that its tables list. They
// have one row for both combined kernels.
var paperNames = map[string]string{"cgt-t": "Cluster-GT", "cgt-l": "Cluster-GT", "gcn": "GCN", "gin": "GIN", "gps": "GraphGPS", "graphvit": "Graph ViT"}

// published returns the paper's name and score for the model of a cell, or ""
// and NaN if it has none on this data, split and metric.
func published(recipes []*recipe) (name string, score float64) {
	nameOf := func(r *recipe) string { return paperNames[strings.ToLower(r.config.Model)] }
	c, name := recipes[0].column, nameOf(recipes[0])
	b := benchmarks[models.PresetFor(c.info)]
	score, listed := b.scores[name]
	if !listed || b.metric != c.metric() || b.split != c.Config.Split || len(c.folds) < len(c.Folds) ||
		slices.ContainsFunc(recipes, func(r *recipe) bool { return nameOf(r) != name }) {
		return "", math.NaN()
	}
	return name, score
}
