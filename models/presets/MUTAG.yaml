lr: 5e-4
weight_decay: 1e-5
dropout: 0.5
