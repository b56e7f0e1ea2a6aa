package hexgrid

import "testing"

func TestNeighbours(t *testing.T) {
	for h, want := range map[Hex][6]Hex{
		"0303": {"0302", "0402", "0403", "0304", "0203", "0202"},
		"0403": {"0402", "0503", "0504", "0404", "0304", "0303"},
	} {
		if got := h.Neighbours(); got != want {
			t.Errorf("%s: got %v, want %v", h, got, want)
		}
	}
}

func TestDistanceAndLineAgreeWithCountingSteps(t *testing.T) {
	for _, from := range []Hex{"1010", "1110"} {
		steps := map[Hex]int{from: 0}
		for queue := []Hex{from}; steps[queue[0]] < 7; queue = queue[1:] {
			for _, next := range queue[0].Neighbours() {
				if _, seen := steps[next]; !seen {
					steps[next] = steps[queue[0]] + 1
					queue = append(queue, next)
				}
			}
		}
		for to, want := range steps {
			got := from.Distance(to)
			line := from.Line(to, func(Hex) bool { return true })
			if got != want || len(line) != want {
				t.Errorf("%s to %s: distance %d and line %v, want %d steps", from, to, got, line, want)
			}
		}
	}
}
