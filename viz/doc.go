// Package viz draws figures for papers from plain records, as PNG, SVG or PDF.
// It knows nothing of training.
//
// A chart is made of gonum's plots, which a program can change and add to: see
// [Figure]. Lines differ in Okabe and Ito's colours, which colour-blind readers
// can tell apart, and past seven lines also in their dashes.
package viz
