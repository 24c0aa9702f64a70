package data

import "slices"

// Clusters lists the nodes of each cluster in the user's numbering, ascending.
// It is nil where the settings ask for no clusters.
func (s *Structure) Clusters() [][]int32 {
	if s.Clustering == nil {
		return nil
	}
	clusters := make([][]int32, s.Clustering.Count())
	for j := range clusters {
		for _, node := range s.Clustering.Of(j) {
			clusters[j] = append(clusters[j], s.Order[node])
		}
		slices.Sort(clusters[j])
	}
	return clusters
}
