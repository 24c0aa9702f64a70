weight_decay: 1e-5
