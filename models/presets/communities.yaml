# The paper's model on the generated dataset, in a few seconds.
folds: 5
batch_size: 32
lr: 3e-3
epochs: 60
