package partition

import (
	"math"
	"slices"
)

// Clusters are overlapping sets of nodes, and the links between those that overlap.
type Clusters struct {
	// Cluster j's nodes are Members[Offsets[j]:Offsets[j+1]], ascending.
	Offsets, Members []int32
	// With C the nodes × clusters membership matrix, these hold O = CᵀC in
	// compressed sparse rows. Links[LinkOffsets[j]:LinkOffsets[j+1]] are the
	// clusters that share nodes with j, ascending and j included, and Shared
	// counts those nodes.
	LinkOffsets, Links, Shared []int32
}

// Count returns the number of clusters.
func (c Clusters) Count() int { return max(len(c.Offsets)-1, 0) }

// Of returns cluster j's nodes. The caller must not change them.
func (c Clusters) Of(j int) []int32 { return c.Members[c.Offsets[j]:c.Offsets[j+1]] }

// Binary returns the cluster adjacency Aᴾ = [O > 0], one value per entry of Links.
func (c Clusters) Binary() []float64 { return slices.Repeat([]float64{1}, len(c.Links)) }

// Normalized returns the cluster adjacency Aᴾ = R^-½ O R^-½, where R holds the
// row sums of O, one value per entry of Links.
func (c Clusters) Normalized() []float64 {
	scale := make([]float64, c.Count())
	for j := range scale {
		sum := 0.0
		for _, shared := range c.Shared[c.LinkOffsets[j]:c.LinkOffsets[j+1]] {
			sum += float64(shared)
		}
		scale[j] = 1 / math.Sqrt(sum)
	}
	values := make([]float64, len(c.Links))
	for j := range scale {
		for i := c.LinkOffsets[j]; i < c.LinkOffsets[j+1]; i++ {
			values[i] = scale[j] * scale[c.Links[i]] * float64(c.Shared[i])
		}
	}
	return values
}
