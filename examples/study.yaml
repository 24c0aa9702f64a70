title: Cluster-GT against GIN
seeds: 2
epochs: 20
width: 16

datasets:
  - {data: data/graphs.jsonl, name: networks, folds: 5}
models:
  - cgt-l
  - {model: gin, grid: {layers: [2, 4]}}
  - model: cgt-t
    name: searched
    search:
      lr: {from: 1e-3, to: 3e-2, log: true}
      clusters: [2, 4]
    trials: 3
