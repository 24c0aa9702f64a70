# For data that the paper does not cover.
folds: 1
features: scaled
edge_features: true
width: 64
stem_layers: 3
readout: mean+sum
dropout: 0.1
batch_size: 32
batch_nodes: 50000
lr: 2e-3
schedule: cosine
averaging: 0.99
epochs: 100
