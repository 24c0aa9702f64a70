width: 64
clusters: 16
weight_decay: 1e-4
cluster_adjacency: normalized
