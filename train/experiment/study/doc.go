// Package study compares models over datasets, settings, seeds and folds, as
// cgt study does. [Open] reads a study, [Study.Run] trains what is missing, and
// [Study.Report] writes the tables and figures of what is there.
//
// A job is one seed on one fold. Its result is a file that is named after all
// that decides it, so any number of processes and studies can share a folder of
// jobs without locks. docs/studies.md describes the file format and the statistics.
package study
