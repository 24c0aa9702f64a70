# The model and protocol of the paper. Every other preset lists what it changes.
# No release changes its values: stored settings rest on them (see stored.go).
task: auto
split: auto
folds: 10
seeds: 1
metric: auto

features: paper
edge_features: false
rwse: 8
clusters: 8
partition: multilevel
cluster_adjacency: binary

model: cgt-l
width: 32
stem: gin
stem_layers: 1
blocks: 1
layers: 3
heads: 1
queries: deepsets
residual: cat
readout: mean
head: mlp
feature_map: elu
cluster_kernel: map
normalise: jointly
form: auto

epochs: 300
patience: 30
select: loss
batch_size: 64
lr: 1e-3
alpha_rate: 1
schedule: cyclic
decay: coupled
clip: 1
loss: mse
class_weights: none
