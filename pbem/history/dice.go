package history

import (
	"fmt"
	"math"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/dice"
)

// Dice is every public die of a game.
type Dice struct {
	Anchor  string      `json:"anchor"` // the first
	Anchors []string    `json:"anchors"`
	Rolls   []dice.Roll `json:"rolls"`
	Luck    []Luck      `json:"luck"`
}

// Luck compares a seat's dice with fair ones. A high die is not always a good one.
type Luck struct {
	Seat     engine.Seat `json:"seat"`
	Dice     int         `json:"dice"`
	Total    int         `json:"total"`
	Expected float64     `json:"expected"`
	// Deviations is how far the total is from the expected, in standard deviations.
	Deviations float64 `json:"deviations"`
	// Faces counts how often each face came up, for each size of die.
	Faces   map[int][]int `json:"faces"`
	Verdict string        `json:"verdict"`
}

// mostFaces bounds the dice whose faces are counted.
const mostFaces = 20

func luckOf(seat engine.Seat, rolls []dice.Roll) Luck {
	l := Luck{Seat: seat, Faces: map[int][]int{}}
	variance := 0.0
	for _, roll := range rolls {
		for _, die := range roll.Dice {
			if die.Seat != string(seat) {
				continue
			}
			sides := float64(die.Sides)
			l.Dice++
			l.Total += die.Value
			l.Expected += (sides + 1) / 2
			variance += (sides*sides - 1) / 12
			if die.Value < 1 || die.Value > die.Sides || die.Sides > mostFaces {
				continue
			}
			if l.Faces[die.Sides] == nil {
				l.Faces[die.Sides] = make([]int, die.Sides)
			}
			l.Faces[die.Sides][die.Value-1]++
		}
	}
	if variance > 0 {
		l.Deviations = (float64(l.Total) - l.Expected) / math.Sqrt(variance)
	}
	l.Verdict = l.verdict()
	return l
}

// verdict takes the total to be normally distributed, which needs some ten dice.
func (l Luck) verdict() string {
	if l.Dice == 0 {
		return fmt.Sprintf("No die has been rolled in public for %s.", l.Seat)
	}
	way := "high"
	if l.Deviations < 0 {
		way = "low"
	}
	dice := fmt.Sprint(l.Dice, " dice")
	if l.Dice == 1 {
		dice = "one die"
	}
	text := fmt.Sprintf("The %s of %s came to %d, where fair ones average %.1f. ", dice, l.Seat, l.Total, l.Expected)
	oneIn := 1 / math.Erfc(math.Abs(l.Deviations)/math.Sqrt2) // the chance of straying as far, either way
	switch {
	case l.Dice < 10:
		return text + "That is too few dice to judge."
	case oneIn < 3:
		return text + "That is about average."
	case oneIn < 20:
		return text + fmt.Sprintf("That is a little %s, and ordinary: fair dice stray as far in about 1 game of %.0f.",
			way, oneIn)
	case oneIn < 10_000:
		return text + fmt.Sprintf(
			"That is unusually %s: fair dice stray as far in about 1 game of %.0f. "+
				"Only an audit shows whether they were fair.",
			way, oneIn)
	}
	return text + fmt.Sprintf(
		"That is very %s: fair dice stray as far in fewer than 1 game of 10,000. "+
			"Only an audit shows whether they were fair.",
		way)
}

// Dice collects the rolls.
func (h *History) Dice() Dice {
	d := Dice{Anchor: h.Moments[0].Public.Anchor, Rolls: []dice.Roll{}}
	for _, m := range h.Moments {
		if m.Public.Anchor != "" {
			d.Anchors = append(d.Anchors, m.Public.Anchor)
		}
		if m.Public.Roll != nil {
			d.Rolls = append(d.Rolls, *m.Public.Roll)
		}
	}
	for _, seat := range h.Seats {
		d.Luck = append(d.Luck, luckOf(seat, d.Rolls))
	}
	return d
}
