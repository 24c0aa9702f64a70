title: Does the attention pay?
caption: >-
  Cluster-GT with both kernels, beside the same model with equal weights and beside GIN, at equal epochs and about
  equal parameters. All have the preset tuned, but Cluster-GT and its control have a stem of one layer, 32 fixed
  clusters and a sharper attention, which is where validation scores showed a gain.
figures: [scores, differences]
compare: [cgt-l, cgt-t]

preset: tuned
stem_layers: 1
layers: 4
clusters: 32
repartition: false
key_norm: 0.5
patience: 0

# tables.sh writes the three tables.
datasets:
  - {data: peptides.csv.gz, name: peptides, targets: [y0, y1, y2, y3, y4, y5, y6, y7, y8, y9], metric: average_precision,
     head: deep, batch_size: 64, epochs: 8, seeds: 3}
  - {data: ZINC, loss: mae, dropout: 0, epochs: 15, seeds: 5}
  - {data: solubility.csv, name: solubility, targets: [Y], metric: mae, epochs: 20, seeds: 10}
  - {data: ld50.csv, name: ld50, targets: [Y], metric: mae, epochs: 25, seeds: 10}
  - {data: DD, epochs: 12, seeds: 1}
  - {data: PROTEINS, epochs: 20, seeds: 1}
models:
  - cgt-l
  - cgt-t
  - {model: cgt-mean, width: 74, per_dataset: {peptides: {width: 67}, DD: {width: 77}, PROTEINS: {width: 78}}}
  - {model: gin, width: 81, seeds: 3, per_dataset: {DD: {width: 80}, PROTEINS: {width: 75}}}
