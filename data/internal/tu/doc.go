// Package tu reads the TUDataset layout of Morris et al. (2020): text files
// named NAME_A.txt, NAME_graph_indicator.txt and so on, that together hold all
// of a dataset's graphs, with nodes and graphs numbered from 1.
package tu
