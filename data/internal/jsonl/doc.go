// Package jsonl reads JSON Lines with a graph on each line, in the fields of
// Hugging Face's graph datasets.
package jsonl
