title: Attention at one granularity and at two
caption: >-
  The paper's ablation, with its settings for each dataset. The product and convex kernels combine the cluster
  level with the node level, and the paper finds both clearly ahead of either level alone and of GCN. Coarsening
  has the stem, width and partition of Cluster-GT, but pools each part to one vector.
figures: [scores, differences, likeness]

seeds: 3

datasets:
  - IMDB-BINARY
  - IMDB-MULTI
  - PROTEINS
  - {data: DD, seeds: 1}
models:
  - {model: cgt-t, name: product}
  - {model: cgt-l, name: convex}
  - {model: cgt-cluster, name: cluster-only}
  - {model: cgt-node, name: node-only}
  - {model: gcn, name: GCN}
  - {model: coarsen, name: coarsening}
compare: [product, convex]
