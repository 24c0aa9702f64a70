title: Graph classification on the paper's six datasets
caption: >-
  Every model has the paper's width, optimiser, folds and early stopping for each dataset. The other models
  were not tuned. The paper gives one figure for Cluster-GT, which stands beside both of its kernels.

seeds: 10

datasets:
  - IMDB-BINARY
  - IMDB-MULTI
  - {data: COLLAB, seeds: 1}
  - MUTAG
  - PROTEINS
  - {data: DD, seeds: 1}
models:
  - cgt-t
  - cgt-l
  - {model: mlp, seeds: 3}
  - {model: gcn, seeds: 3}
  - {model: gin, seeds: 3}
  - {model: diffpool, seeds: 3}
  - {model: graphvit, seeds: 3}
compare: [cgt-t, cgt-l]
