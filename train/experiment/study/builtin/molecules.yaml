title: Molecules, with deep models
caption: >-
  ZINC has its standard split of 10,000, 1,000 and 1,000 molecules and a budget of 500,000 parameters.
  ogbg-molhiv has its scaffold split. The authors published no settings for either. These were chosen for
  Cluster-GT from a few short runs, by their validation scores. GIN takes them over, with fewer epochs on ZINC.

width: 64
clusters: 8
queries: mean
stem: gatedgcn
batch_size: 64
lr: 2e-3
averaging: 0.999

datasets:
  - data: ZINC
    stem_layers: 6
    blocks: 3
    layers: 8
    readout: sum
    weight_decay: 5e-5
    epochs: 700
  - data: ogbg-molhiv
    seeds: 3
    rwse: 16
    stem_layers: 3
    readout: mean+sum
    input_skip: true
    repartition: false
    edge_drop: 0
    epochs: 25
    patience: 0
models:
  - cgt-l
  - {model: gin, per_dataset: {ZINC: {epochs: 200}}}
