clusters: 16
cluster_adjacency: normalized
