package chem

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// randomSkeleton draws a small graph, with its bonds in any order.
func randomSkeleton(t *rapid.T) *Molecule {
	m := &Molecule{Atoms: make([]Atom, rapid.IntRange(2, 14).Draw(t, "atoms"))}
	end := rapid.Int32Range(0, int32(len(m.Atoms)-1))
	for range rapid.IntRange(0, 3*len(m.Atoms)).Draw(t, "bonds") {
		u, v := end.Draw(t, "from"), end.Draw(t, "to")
		if b := (Bond{From: min(u, v), To: max(u, v), Order: Single}); u != v && !slices.Contains(m.Bonds, b) {
			m.Bonds = append(m.Bonds, b)
		}
	}
	m.connect()
	return m
}

// mostPairs finds the size of a maximum matching by trying every one.
func mostPairs(bonds []Bond, taken uint) int {
	if len(bonds) == 0 {
		return 0
	}
	best := mostPairs(bonds[1:], taken)
	if ends := uint(1)<<bonds[0].From | 1<<bonds[0].To; taken&ends == 0 {
		best = max(best, 1+mostPairs(bonds[1:], taken|ends))
	}
	return best
}

func TestMatchingIsMaximum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := randomSkeleton(t)
		k := newMatching(m, func(link) bool { return true })
		unpaired := k.cover(slices.Repeat([]bool{true}, len(m.Atoms)))
		pairs := 0
		for _, b := range m.Bonds {
			pairs += count(k.mate[b.From] == b.To && k.mate[b.To] == b.From)
		}
		require.Equal(t, mostPairs(m.Bonds, 0), pairs)
		require.Equal(t, 2*pairs == len(m.Atoms), unpaired == none)
	})
}

// detour returns how many atoms the shortest way round a bond has, or 0.
func detour(m *Molecule, bond int) int {
	reached := uint(1) << m.Bonds[bond].From
	for atoms := 2; atoms <= len(m.Atoms); atoms++ {
		before := reached
		for i, b := range m.Bonds {
			if ends := uint(1)<<b.From | 1<<b.To; i != bond && before&ends != 0 {
				reached |= ends
			}
		}
		if reached>>m.Bonds[bond].To&1 == 1 {
			return atoms
		}
	}
	return 0
}

func TestRingsAreTheShortestDetours(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := randomSkeleton(t)
		m.markRings()
		search := newRingSearch(m)
		smallest := make([]int, len(m.Bonds))
		for _, r := range search.ringsWithin(func(int32) bool { return true }) {
			for _, l := range r {
				if smallest[l.bond] == 0 || len(r) < smallest[l.bond] {
					smallest[l.bond] = len(r)
				}
			}
		}
		for i, b := range m.Bonds {
			want := detour(m, i)
			require.Equal(t, want > 0, b.inRing)
			require.Equal(t, want, search.size(int32(i)))
			require.Equal(t, want, smallest[i])
		}
	})
}
