# The authors published no settings for ZINC. These follow Graph ViT/MLP-Mixer
# (He et al., ICML 2023), as the paper does.
folds: 1
metric: mae
loss: mae
features: scaled
edge_features: true
rwse: 20
cluster_rwse: 8
clusters: 32
repartition: true
edge_drop: 0.3
width: 128
stem_layers: 4
blocks: 4
layers: 4
batch_size: 128
epochs: 2000
patience: 0
schedule: cosine
