format_version: 2
data: molecules.csv # a path, or a dataset's name
targets: [] # the columns to predict
task: regression # whether the labels are classes or quantities (auto, classification, binary, multiclass, regression)
smiles_column: "" # the column of molecules, if it is not found by itself
id_column: "" # the column that names the graphs
group_column: "" # the column whose equal values a split keeps together
split_column: "" # the column that says train, validation or test
categorical: [] # feature columns that hold categories although they look like numbers, or all
ignore: [] # feature columns to leave out
split: random # how graphs are divided into training, validation and test parts (auto, random, group, scaffold, given, published)
folds: 1 # folds of cross-validation; 1 for a single 80/10/10 split
only_folds: [] # the folds to run; none means all
split_seed: 0 # chooses a random split; all seeds share it
seed: 0 # the first seed
seeds: 1 # how many seeds to run
metric: rmse # the headline score (auto, accuracy, roc_auc, average_precision, macro_f1, mae, rmse, r2)
features: scaled # numbers are standardised, or standardised after a signed log, or left as they are with the categories of the whole dataset (paper) (scaled, log, paper)
edge_features: true # whether edge features reach the model
rwse: 8 # steps of the random-walk encoding of nodes
lappe: 0 # Laplacian eigenvectors added to the node features
clusters: 8 # clusters in a graph; 0 for a model that uses none
nodes_per_cluster: 0 # if not 0, a graph gets a cluster for this many nodes, in place of a fixed number
partition: multilevel # how nodes are divided into parts (multilevel, random)
cluster_adjacency: binary # how overlap between clusters weights their link (binary, normalized)
cluster_rwse: 0 # steps of the random-walk encoding of clusters
model: cgt-l # a name from cgt models
width: 8 # features inside the model
stem: auto # the network that embeds nodes before they are clustered; auto is gatedgcn with edge features, and sage without (gin, gcn, sage, gatedgcn, mlp, auto)
stem_layers: 1 # the depth of the stem
blocks: 1 # attention blocks of the models that work on clusters
layers: 3 # the depth of the node-wise models
heads: 2 # attention heads; they divide the width
queries: mean # how a cluster's query comes from its nodes (deepsets, mean, sum)
key_norm: 0.35 # if not 0, queries and keys pass through a LayerNorm times this, and clusters have keys of their own; more makes the attention sharper
shared_query: false # one query for both levels
residual: cat # how a cluster's mean node joins its attention output (cat, sum, none)
readout: mean+sum # how a graph's rows become one vector; a sum sees its size (mean, sum, mean+sum, attention)
input_skip: true # the readout of a model with a stem also sees the nodes' inputs, through one layer
head: deep # what turns the readout into predictions: mlp, deep (for large datasets), or a registered head
dropout: 0.2 # the share of hidden units dropped in training
feature_map: softmax # ψ in the attention's kernels: ELU + 1, ReLU, or a softmax over the features (elu, relu, softmax)
cluster_kernel: map # κ_C is ψ(Q)·ψ(K), as in the authors' settings, or exp(Q·K/√d), as in the paper's text (map, exp)
normalise: apart # the terms of a kernel share one denominator, as in the paper, or each has its own, so that α is the cluster level's share of the attention (jointly, apart)
form: auto # how the attention is computed; auto takes the cheaper form for each batch (auto, direct, message)
epochs: 12 # the most passes over the training graphs
patience: 20 # stop after more epochs than this without a better one; 0 never stops early
select: auto # the best epoch has the best validation loss, or score; auto takes the score for macro_f1, average_precision and more than two classes (loss, score, auto)
batch_size: 32 # the most graphs in a batch
batch_nodes: 50000 # the most nodes in a batch of several graphs; 0 for no limit
lr: 0.002 # Adam's peak learning rate
alpha_rate: 5 # the learning rate of α, as a multiple of lr
schedule: cosine # after 30 warm-up steps the rate cycles as in the paper, falls to 0 by the last epoch, or stays (cyclic, cosine, constant)
weight_decay: 0.02 # how hard the weights are pulled towards 0
decay: decoupled # coupled adds weight_decay times the weights to the gradient; decoupled takes that share off the weights in an epoch at the peak rate, and spares biases, norms, queries, keys and α (coupled, decoupled)
clip: 1 # the largest norm of the gradient; 0 for no limit
averaging: 0.998 # if not 0, the model is a moving average of the weights, with this decay per step
loss: mse # mse or mae, which both mean cross-entropy for classes, or a registered loss
class_weights: none # balanced gives every class the same share of the loss (none, balanced)
repartition: true # partition the training graphs afresh in every epoch
edge_drop: 0 # the share of edges that each fresh partition does not see
# fingerprint of the data: 66eb6c7e39aa0371
