# The authors published no settings for MolHIV. These follow Graph ViT/MLP-Mixer
# (He et al., ICML 2023), as the paper does.
folds: 1
select: score
features: scaled
edge_features: true
clusters: 32
repartition: true
edge_drop: 0.3
width: 128
stem_layers: 2
blocks: 2
dropout: 0.3
batch_size: 32
epochs: 200
schedule: cosine
