# One recipe for any data, and the default where the paper has no settings.
# docs/results.md says how it was chosen.
folds: 1
features: scaled
edge_features: true
width: 64
stem: auto
stem_layers: 4
readout: mean+sum
input_skip: true
dropout: 0.2
batch_size: 32
batch_nodes: 50000
lr: 2e-3
schedule: cosine
weight_decay: 0.02
decay: decoupled
queries: mean
key_norm: 0.35
feature_map: softmax
normalise: apart
alpha_rate: 5
averaging: 0.998
repartition: true
epochs: 100
patience: 20
select: auto
