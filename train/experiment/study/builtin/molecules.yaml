title: Molecules, with deep models
caption: >-
  ZINC has its standard split of 10,000, 1,000 and 1,000 molecules and a budget of 500,000 parameters.
  ogbg-molhiv has its scaffold split. The authors published no settings for either, so these are the presets
  of cgt.

datasets:
  - {data: ZINC, seeds: 1}
  - {data: ogbg-molhiv, seeds: 3}
models:
  - model: cgt-l
    per_dataset:
      ZINC: {width: 80}
  - gin
