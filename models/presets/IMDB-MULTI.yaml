clusters: 20
weight_decay: 1e-5
dropout: 0.2
