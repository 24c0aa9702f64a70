package models

import (
	"errors"
	"fmt"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/layers"
)

// Config holds every setting of a run. In a file and in [Config.Set] it is flat:
// each field goes by its yaml name. Start from a [Preset].
type Config struct {
	Input
	Protocol
	data.Settings
	Architecture
	Training

	// options holds the values of the model's own Options, as text. It is
	// replaced on change, so copies of a Config stay apart.
	options map[string]string
	// decayLimit waits for [Config.Migrated].
	decayLimit int
}

// Input says what is read, and what is to be predicted.
type Input struct {
	Data         string   `yaml:"data" help:"a path, or a dataset's name"`
	Targets      []string `yaml:"targets" help:"the columns to predict"`
	Task         string   `yaml:"task" choices:"auto,classification,binary,multiclass,regression" help:"whether the labels are classes or quantities"`
	SMILESColumn string   `yaml:"smiles_column" help:"the column of molecules, if it is not found by itself"`
	IDColumn     string   `yaml:"id_column" help:"the column that names the graphs"`
	GroupColumn  string   `yaml:"group_column" help:"the column whose equal values a split keeps together"`
	SplitColumn  string   `yaml:"split_column" help:"the column that says train, validation or test"`
	Categorical  []string `yaml:"categorical" help:"feature columns that hold categories although they look like numbers, or all"`
	Ignore       []string `yaml:"ignore" help:"feature columns to leave out"`
}

// Protocol says how a model is scored.
type Protocol struct {
	Split     string `yaml:"split" choices:"auto,random,group,scaffold,given,published" help:"how graphs are divided into training, validation and test parts"`
	Folds     int    `yaml:"folds" range:"1,1000" help:"folds of cross-validation; 1 for a single 80/10/10 split"`
	OnlyFolds []int  `yaml:"only_folds" range:"1,1000" help:"the folds to run; none means all"`
	SplitSeed int    `yaml:"split_seed" range:"0,1e15" help:"chooses a random split; all seeds share it"`
	Seed      int    `yaml:"seed" range:"0,1e15" help:"the first seed"`
	Seeds     int    `yaml:"seeds" range:"1,1000" help:"how many seeds to run"`
	Metric    string `yaml:"metric" choices:"auto,accuracy,roc_auc,average_precision,macro_f1,mae,rmse,r2" help:"the headline score"`
}

// Architecture says what the model is. A model ignores what it has no use for.
type Architecture struct {
	Model       string  `yaml:"model" help:"a name from cgt models"`
	Width       int     `yaml:"width" range:"1,4096" help:"features inside the model"`
	Stem        string  `yaml:"stem" choices:"gin,gcn,sage,gatedgcn,mlp,auto" help:"the network that embeds nodes before they are clustered; auto is gatedgcn with edge features, and sage without"`
	StemLayers  int     `yaml:"stem_layers" range:"1,64" help:"the depth of the stem"`
	Blocks      int     `yaml:"blocks" range:"1,32" help:"attention blocks of the models that work on clusters"`
	Layers      int     `yaml:"layers" range:"1,64" help:"the depth of the node-wise models"`
	Heads       int     `yaml:"heads" range:"1,32" help:"attention heads; they divide the width"`
	Queries     string  `yaml:"queries" choices:"deepsets,mean,sum" help:"how a cluster's query comes from its nodes"`
	KeyNorm     float64 `yaml:"key_norm" range:"0,100" help:"if not 0, queries and keys pass through a LayerNorm times this, and clusters have keys of their own; more makes the attention sharper"`
	SharedQuery bool    `yaml:"shared_query" help:"one query for both levels"`
	Residual    string  `yaml:"residual" choices:"cat,sum,none" help:"how a cluster's mean node joins its attention output"`
	Readout     string  `yaml:"readout" choices:"mean,sum,mean+sum,attention" help:"how a graph's rows become one vector; a sum sees its size"`
	InputSkip   bool    `yaml:"input_skip" help:"the readout of a model with a stem also sees the nodes' inputs, through one layer"`
	Head        string  `yaml:"head" help:"what turns the readout into predictions: mlp, deep (for large datasets), or a registered head"`
	Dropout     float64 `yaml:"dropout" range:"0,0.99" help:"the share of hidden units dropped in training"`
	layers.N2CSettings
}

// Training says how the model is fitted.
type Training struct {
	Epochs       int     `yaml:"epochs" range:"1,1000000" help:"the most passes over the training graphs"`
	Patience     int     `yaml:"patience" range:"0,1000000" help:"stop after more epochs than this without a better one; 0 never stops early"`
	Select       string  `yaml:"select" choices:"loss,score,auto" help:"the best epoch has the best validation loss, or score; auto takes the score for macro_f1, average_precision and more than two classes"`
	BatchSize    int     `yaml:"batch_size" range:"1,1000000" help:"the most graphs in a batch"`
	BatchNodes   int     `yaml:"batch_nodes" range:"0,1e9" help:"the most nodes in a batch of several graphs; 0 for no limit"`
	LR           float64 `yaml:"lr" range:"0,1e6" help:"Adam's peak learning rate"`
	AlphaRate    float64 `yaml:"alpha_rate" range:"0,1e6" help:"the learning rate of α, as a multiple of lr"`
	Schedule     string  `yaml:"schedule" choices:"cyclic,cosine,constant" help:"after 30 warm-up steps the rate cycles as in the paper, falls to 0 by the last epoch, or stays"`
	WeightDecay  float64 `yaml:"weight_decay" range:"0,1e6" help:"how hard the weights are pulled towards 0"`
	Decay        string  `yaml:"decay" choices:"coupled,decoupled" help:"coupled adds weight_decay times the weights to the gradient; decoupled takes that share off the weights in an epoch at the peak rate, and spares biases, norms, queries, keys and α"`
	Clip         float64 `yaml:"clip" range:"0,1e9" help:"the largest norm of the gradient; 0 for no limit"`
	Averaging    float64 `yaml:"averaging" range:"0,0.99999" help:"if not 0, the model is a moving average of the weights, with this decay per step"`
	Loss         string  `yaml:"loss" help:"mse or mae, which both mean cross-entropy for classes, or a registered loss"`
	ClassWeights string  `yaml:"class_weights" choices:"none,balanced" help:"balanced gives every class the same share of the loss"`
	Repartition  bool    `yaml:"repartition" help:"partition the training graphs afresh in every epoch"`
	EdgeDrop     float64 `yaml:"edge_drop" range:"0,1" help:"the share of edges that each fresh partition does not see"`
}

// Validate reports the first setting that has a value it cannot have.
func (c Config) Validate() error {
	for _, f := range fieldsOf(&c) {
		if err := f.check(); err != nil {
			return fmt.Errorf("setting %s: %w", f.key, err)
		}
	}
	d, err := lookUp(c.Model)
	if err != nil {
		return err
	}
	// The loss is left to package train: a model must open without its loss.
	if _, err := heads.Find(c.Head); err != nil {
		return err
	}
	for _, key := range sortedKeys(c.options) {
		option := findOption(d.Options, key)
		if option == nil {
			return fmt.Errorf("setting %s does not apply to the model %s", key, d.Name)
		}
		if err := option.check(c.options[key]); err != nil {
			return fmt.Errorf("setting %s: %w", key, err)
		}
	}
	switch {
	case d.Clusters && c.Clusters == 0 && c.NodesPerCluster == 0:
		return fmt.Errorf("setting clusters: the model %s needs at least 1", d.Name)
	case c.EdgeDrop > 0 && !c.Repartition:
		return errors.New("setting edge_drop acts only with repartition: true")
	}
	return nil
}

// ReadOptions returns the options with which the data is read for training.
func (c Config) ReadOptions() data.Options {
	return data.Options{
		Targets: c.Targets, SMILES: c.SMILESColumn, ID: c.IDColumn, Group: c.GroupColumn, Split: c.SplitColumn,
		Categorical: c.Categorical, Ignore: c.Ignore,
	}
}

// Preparation returns the settings with which graphs are prepared: those of c,
// without the clusters and encodings that the model has no use for.
func (c Config) Preparation() data.Settings {
	settings := c.Settings
	d, err := lookUp(c.Model)
	if err == nil && !d.Clusters {
		settings.Clusters, settings.NodesPerCluster, settings.ClusterRWSE = 0, 0, 0
	}
	if d.NoEncodings {
		settings.RWSE, settings.LapPE = 0, 0
	}
	return settings
}
