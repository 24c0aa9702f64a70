# One recipe for any data, and the default where the paper has no settings.
# docs/results.md says how it was chosen.
folds: 1
features: scaled
edge_features: true
width: 64
stem: auto
stem_layers: 3
readout: mean+sum
input_skip: true
dropout: 0.1
batch_size: 32
batch_nodes: 50000
lr: 2e-3
schedule: cosine
weight_decay: 0.02
decay: decoupled
queries: mean
keys: normed
feature_map: softmax
normalise: apart
alpha_rate: 5
averaging: 0.99
epochs: 100
patience: 20
select: auto
