// Package csvfolder reads a folder of nodes.csv, edges.csv and graphs.csv, as a
// database exports them: joined by ids, with rows in any order.
package csvfolder
