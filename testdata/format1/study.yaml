title: A study of format 1
width: 4
stem_layers: 1
epochs: 3
folds: 2
figures: [kernel-weight]
datasets: [{data: molecules.csv, kind: small}]
models:
  - cgt-l
  - {model: cgt-l, name: past-limit, decay_limit: 10}
  - {model: gin, name: no-limit, decay_limit: 0}
  - {model: cgt-t, name: paper, preset: paper}
