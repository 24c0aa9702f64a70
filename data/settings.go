package data

// Settings say how graphs are prepared for a model. They are part of a model's
// configuration, where each goes by its yaml name.
type Settings struct {
	Features         string `yaml:"features" choices:"scaled,log,paper" help:"numbers are standardised, or standardised after a signed log, or left as they are with the categories of the whole dataset (paper)"`
	EdgeFeatures     bool   `yaml:"edge_features" help:"whether edge features reach the model"`
	RWSE             int    `yaml:"rwse" range:"0,64" help:"steps of the random-walk encoding of nodes"`
	LapPE            int    `yaml:"lappe" range:"0,64" help:"Laplacian eigenvectors added to the node features"`
	Clusters         int    `yaml:"clusters" range:"0,1000000" help:"clusters in a graph; 0 for a model that uses none"`
	NodesPerCluster  int    `yaml:"nodes_per_cluster" range:"0,1000000" help:"if not 0, a graph gets a cluster for this many nodes, in place of a fixed number"`
	Partition        string `yaml:"partition" choices:"multilevel,random" help:"how nodes are divided into parts"`
	ClusterAdjacency string `yaml:"cluster_adjacency" choices:"binary,normalized" help:"how overlap between clusters weights their link"`
	ClusterRWSE      int    `yaml:"cluster_rwse" range:"0,64" help:"steps of the random-walk encoding of clusters"`
}

// parts returns the number of parts for a graph of the given size.
func (s Settings) parts(nodes int) int {
	if s.NodesPerCluster > 0 {
		return (nodes + s.NodesPerCluster - 1) / s.NodesPerCluster
	}
	return s.Clusters
}

func (s Settings) clustered() bool { return s.Clusters > 0 || s.NodesPerCluster > 0 }
