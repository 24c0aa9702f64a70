// Package viz draws figures for papers from plain records, as PNG, SVG or PDF.
// It knows nothing of training.
//
// Lines differ in Okabe and Ito's colours, which colour-blind readers can tell
// apart, and past seven lines also in their dashes. The legend stands below the
// data, and the figure grows to hold it.
package viz
