title: The tuned recipe against the paper's settings
caption: >-
  One recipe for all six datasets, developed on other data, beside each dataset's settings from the paper. The
  folds are the paper's, and the epoch is chosen on the validation fold. Each score is that of a single model.
figures: [scores, differences]

seeds: 3

datasets:
  - IMDB-BINARY
  - IMDB-MULTI
  - {data: COLLAB, seeds: 1}
  - MUTAG
  - PROTEINS
  - {data: DD, seeds: 1}
models:
  - {model: cgt-l, name: tuned, preset: tuned}
  - cgt-l
  - cgt-t
