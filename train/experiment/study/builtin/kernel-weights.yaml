title: The kernel weight α during training
caption: >-
  α is the weight of the cluster-level kernel in the paper's equation, α κ_C + (1 − α) κ_N, and starts at 0.5.
  The authors' code scales the two levels by inverse roots, so the number that it calls alpha is in effect the
  weight of the node level, our 1 − α. Their plotting code is not published, so both are drawn. The paper's
  figure shows the weight rising on the social networks, and closer to even on the biological graphs.
  Every fold trains for the same 100 epochs, without early stopping, so larger datasets take more steps.
figures: [kernel-weight]

epochs: 100
patience: 0

datasets:
  - {data: IMDB-BINARY, kind: social}
  - {data: IMDB-MULTI, kind: social}
  - {data: COLLAB, kind: social}
  - {data: MUTAG, kind: biological}
  - {data: PROTEINS, kind: biological}
  - {data: DD, kind: biological}
models: [cgt-l]
