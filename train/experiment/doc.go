// Package experiment does from Go what the command line does. [Train] runs a
// cross-validation and writes its run folder, [PlotKernelWeight] draws runs, and
// [Explain] and [Inspect] show what a model and its data are made of.
package experiment
