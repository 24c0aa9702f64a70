width: 64
clusters: 16
cluster_adjacency: normalized
