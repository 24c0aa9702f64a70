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
weight_decay: 1e-3
decay_limit: 5000 # on Tox21 and MolHIV, which are larger, decay does harm
averaging: 0.99
epochs: 100
patience: 20
