package supremacy

// A spread is the ways in which something can turn out, in the order that they were first added.
type spread[T any] struct {
	ways  []way[T]
	index map[string]int
}

type way[T any] struct {
	what   T
	chance float64
}

// add counts a way together with any earlier one that has the same key.
func (s *spread[T]) add(key string, what T, chance float64) {
	if chance == 0 {
		return
	}
	if i, known := s.index[key]; known {
		s.ways[i].chance += chance
		return
	}
	if s.index == nil {
		s.index = map[string]int{}
	}
	s.index[key] = len(s.ways)
	s.ways = append(s.ways, way[T]{what: what, chance: chance})
}

// sums returns the chance of each total of n dice, by that total.
func sums(n int) []float64 {
	chances := []float64{1}
	for range n {
		next := make([]float64, len(chances)+dieSides)
		for total, chance := range chances {
			for face := 1; face <= dieSides; face++ {
				next[total+face] += chance / dieSides
			}
		}
		chances = next
	}
	return chances
}

// chanceOfAtLeast returns the chance that one die shows that face or more.
func chanceOfAtLeast(face int) float64 {
	return float64(min(dieSides, max(0, dieSides+1-face))) / dieSides
}
