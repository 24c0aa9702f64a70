// Package experiment does what the command line does. [Train] runs a
// cross-validation and writes its run folder, [Predict] applies a model to a
// file, and [PlotKernelWeight] draws runs. It is the one place that joins
// training, files and figures.
package experiment
