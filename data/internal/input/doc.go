// Package input turns files, folders and zip archives into UTF-8 text for the
// readers of each format, within stated limits.
package input
