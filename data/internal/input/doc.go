// Package input turns files, folders and zip archives into UTF-8 text for the
// readers of each format, within stated limits. It reads lines, and the headerless
// tables of numbers that the TU and OGB formats are made of. A reader gives a [Source].
package input
