// Package jsonvalue walks JSON as Python writes it, NaN included. Numbers keep
// their spelling, objects their order, and every value knows its line.
package jsonvalue
