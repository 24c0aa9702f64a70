// Package metric scores predictions against labels, with the conventions of
// scikit-learn. A score that the labels leave undefined is NaN.
package metric
