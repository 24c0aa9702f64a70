// Package column decides what the columns of a user's file mean: which hold
// numbers and how those are spelled, which are features, and which give a
// graph's id, split, group and targets. The readers share it, so that the same
// data means the same in every format.
package column
