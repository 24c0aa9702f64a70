package split

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// dealer shares groups among parts, keeping each class in proportion.
type dealer struct {
	classOf []int // numbered from 0 without gaps
	classes int
	random  *rand.Rand
}

func (p Plan) dealer() dealer {
	d := dealer{classOf: make([]int, p.Graphs), random: rand.New(rand.NewPCG(p.Seed, 0))}
	distinct := slices.Compact(slices.Sorted(slices.Values(p.Strata)))
	for i, stratum := range p.Strata {
		d.classOf[i], _ = slices.BinarySearch(distinct, stratum)
	}
	d.classes = max(len(distinct), 1)
	return d
}

// deal shuffles the groups and divides them into parts with the given shares of
// the graphs, and at least the given number of groups in each.
//
// Each group goes where it adds least to Σ (held − due)² / due, summed over the
// parts, for each class and for all graphs together. For single graphs that is
// Sainte-Laguë's method of sharing out seats, which serves the largest part first.
func (d dealer) deal(groups []group, shares []float64, least int) [][]group {
	d.random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
	// Small groups come last, to even out the parts. Sizes are compared only
	// roughly, which leaves the seed a say.
	slices.SortStableFunc(groups, func(a, b group) int {
		return cmp.Or(bits.Len(uint(len(b)))-bits.Len(uint(len(a))), d.classOf[a[0]]-d.classOf[b[0]])
	})
	total, parts, held := d.census(groups), make([][]group, len(shares)), make([][]float64, len(shares))
	for p := range held {
		held[p] = make([]float64, len(total))
	}
	for _, g := range groups {
		best, lowest := 0, math.Inf(1)
		for p, share := range shares {
			if cost := d.count(g, held[p], total, 1) / share; cost < lowest {
				best, lowest = p, cost
			}
			d.count(g, held[p], total, -1)
		}
		d.count(g, held[best], total, 1)
		parts[best] = append(parts[best], g)
	}
	topUp(parts, least, d.spare)
	return parts
}

// count adds a group to a census, or with sign −1 takes it out, and returns the
// change in Σ held² / total.
func (d dealer) count(g group, held, total []float64, sign float64) (change float64) {
	for _, i := range g {
		for _, class := range [...]int{d.classOf[i], d.classes} {
			change += (2*sign*held[class] + 1) / total[class]
			held[class] += sign
		}
	}
	return change
}

// census counts the graphs of each class and, in one more entry, of all classes.
func (d dealer) census(groups []group) []float64 {
	counts := make([]float64, d.classes+1)
	for _, g := range groups {
		for _, i := range g {
			counts[d.classOf[i]]++
			counts[d.classes]++
		}
	}
	return counts
}

// spare picks the group that a part misses least: small, and of a common class.
func (d dealer) spare(part []group) int {
	held := d.census(part)
	return slices.MinFunc(upTo(len(part)), func(i, j int) int {
		a, b := part[i], part[j]
		return cmp.Or(len(a)-len(b), cmp.Compare(held[d.classOf[b[0]]], held[d.classOf[a[0]]]))
	})
}
