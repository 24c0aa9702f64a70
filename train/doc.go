// Package train fits a model to one split of a dataset.
//
// [Prepare] does the work that all folds share. A [Trainer] then runs the
// epochs of one fold, and calls hooks after each: logging, early stopping and
// checkpoints are all hooks. A [Task] changes its head, loss, batches, first
// weights or frozen parts. Package experiment runs whole cross-validations.
//
// Every random choice follows from the seed and the number of the epoch or step,
// so results depend neither on the threads nor on whether a run was resumed.
package train
