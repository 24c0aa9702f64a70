// Package split divides a dataset into training, validation and test parts.
//
// It sees graphs only by their numbers, counted from 0. A split depends on
// nothing but its arguments.
package split
