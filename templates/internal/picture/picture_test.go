package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/engine/report"
)

func plain(columns, rows int, counters ...report.Counter) report.Board {
	return report.Board{
		Sides:    []string{"West", "East"},
		Rows:     slices.Repeat([]string{strings.Repeat("p", columns)}, rows),
		Counters: counters,
	}
}

func drawn(t *testing.T, draw func(report.Board) ([]byte, error), b report.Board) image.Image {
	t.Helper()
	raw, err := draw(b)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(raw))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// firstHex returns the colours in and around hex 0101, away from the legend.
func firstHex(t *testing.T, counters ...report.Counter) (colours []color.Color) {
	t.Helper()
	picture := drawn(t, Board, plain(2, 2, counters...))
	for y := range 110 {
		for x := range 120 {
			colours = append(colours, picture.At(x, y))
		}
	}
	return colours
}

func TestEachTypeHasItsOwnSymbol(t *testing.T) {
	looks := map[string][]color.Color{"": firstHex(t, report.Counter{At: "0101", Name: "1"})}
	for unitType := range symbols {
		look := firstHex(t, report.Counter{At: "0101", Name: "1", Type: unitType})
		for other := range looks {
			if slices.Equal(look, looks[other]) {
				t.Errorf("%q looks like %q", unitType, other)
			}
		}
		looks[unitType] = look
	}
}

func TestEveryCounterOfAStackShowsItsNameAndValues(t *testing.T) {
	for size := 1; size <= 5; size++ {
		stack := slices.Repeat([]report.Counter{{At: "0101", Name: "1-Arm", Type: "armor", Value: "8-4"}}, size)
		before := firstHex(t, stack...)
		for i := range stack {
			for what, change := range map[string]func(*report.Counter){
				"name":       func(c *report.Counter) { c.Name = "2-Arm" },
				"values":     func(c *report.Counter) { c.Value = "8-5" },
				"disruption": func(c *report.Counter) { c.Disrupted = true },
			} {
				changed := slices.Clone(stack)
				change(&changed[i])
				if slices.Equal(before, firstHex(t, changed...)) {
					t.Errorf("counter %d of %d does not show its %s", i+1, size, what)
				}
			}
		}
	}
}

func TestLongNamesAreAbridged(t *testing.T) {
	for name, want := range map[string]string{
		"XV-Corps":              "XV-Corps",
		"XVIII-Corps":           "XVIII-Corps",
		"1st-Armoured-Division": "1st-Arm-Div",
		"6-Ski-Brigade":         "6-Ski-Bri",
		"Guards-XVIII-Corps":    "Guards-XVIII-Cor",
		"Dnipropetrovsk":        "Dnipropetrovsk",
		"Нижний Новгород":       "Нижний Нов",
	} {
		if got := abridge(name, 11); got != want {
			t.Errorf("%s becomes %s, want %s", name, got, want)
		}
	}
}

func TestAPlacesNameKeepsOffTheCountersBesideIt(t *testing.T) {
	b := plain(3, 3, report.Counter{At: "0203", Name: "1-Arm", Type: "armor", Value: "8-4"})
	b.Places = []report.Place{{At: "0303", Name: "A", Kind: report.Town}}
	short := drawn(t, Board, b)
	b.Places[0].Name = strings.Repeat("W", 24)
	long := drawn(t, Board, b)

	d := drawing{unit: 60}
	counter := around(box(d.centre("0203"), squareWidth*d.unit, 2*d.unit)...)
	for y := counter.Min.Y; y < counter.Max.Y; y++ {
		for x := counter.Min.X; x < counter.Max.X; x++ {
			if short.At(x, y) != long.At(x, y) {
				t.Fatalf("the name reaches the counter at %d, %d", x, y)
			}
		}
	}
}

func TestACounterWithNoNameShowsNothingElse(t *testing.T) {
	blank := firstHex(t, report.Counter{At: "0101"})
	if !slices.Equal(blank, firstHex(t, report.Counter{At: "0101", Type: "armor", Value: "8-4"})) {
		t.Error("it shows its type or values")
	}
}

func TestTheCloseUpGoesWhereTheActionIs(t *testing.T) {
	rear := slices.Repeat([]report.Counter{{At: "0202"}}, 3)
	facing := []report.Counter{{At: "1210"}, {At: "1410", Side: 1}}
	march := report.Arrow{Kind: report.Move, Path: []report.Hex{"0101", "0202"}}
	attack := report.Arrow{Kind: report.Attack, Path: []report.Hex{"2419", "2520"}}
	for name, c := range map[string]struct {
		counters []report.Counter
		arrows   []report.Arrow
		want     []report.Hex
	}{
		"the only units":        {counters: rear, want: []report.Hex{"0202"}},
		"the front":             {counters: slices.Concat(rear, facing), want: []report.Hex{"1110", "1510"}},
		"a fight in the corner": {counters: facing, arrows: []report.Arrow{march, attack}, want: attack.Path},
	} {
		b := plain(25, 20, c.counters...)
		b.Arrows = c.arrows
		window := action(b)
		for _, h := range c.want {
			if !cell(h).In(window) || !window.In(wholeOf(b)) {
				t.Errorf("%s: the close-up is of %v, and should have %s", name, window, h)
			}
		}
	}
}

func TestBoardsOfEveryShapeAreDrawn(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {11, 1}, {1, 60}, {60, 60}} {
		b := plain(size.X, size.Y, report.Counter{At: "0101", Name: "Żółć-世界-of-the-north"}, report.Counter{At: "x"})
		b.Marks = []report.Mark{{At: "0101", Kind: report.Zone}, {At: "9999", Kind: report.Contaminated}}
		b.Arrows = []report.Arrow{{Kind: report.Move}, {Kind: report.Retreat, Path: []report.Hex{"0101", "9999"}}}
		drawn(t, Board, b)
		drawn(t, CloseUp, b)
		if HasCloseUp(b) != (size.X > 10) {
			t.Errorf("%v: HasCloseUp is %v", size, HasCloseUp(b))
		}
	}
}

func TestADiagramsCloseUpIsWhereTheSidesMeet(t *testing.T) {
	d := report.Diagram{Width: 80, Height: 50, Sides: []string{"West", "East"}}
	for i := range 8 * 5 {
		d.Boxes = append(d.Boxes, report.Box{At: report.Point{i % 8 * 10, i / 8 * 10}, Size: report.Point{10, 10}})
	}
	if HasDiagramCloseUp(d) {
		t.Error("a diagram with no counters has a close-up")
	}
	heron := report.Counter{Name: "Heron-1", Type: "bomber", Value: "1-4-3"}
	d.Boxes[0].Grounded = slices.Repeat([]report.Counter{heron}, 12)
	meeting := &d.Boxes[2*8+5]
	meeting.Aloft = []report.Counter{heron, {Side: 1}}
	if got, want := busiestWindow(d), image.Rect(40, 10, 70, 40); got != want {
		t.Errorf("the close-up shows %v, and not %v", got, want)
	}

	asBomber, err := DiagramCloseUp(d)
	if err != nil {
		t.Fatal(err)
	}
	meeting.Aloft[0].Type = "fighter"
	if asFighter, err := DiagramCloseUp(d); err != nil || bytes.Equal(asBomber, asFighter) {
		t.Errorf("a fighter looks like a bomber (%v)", err)
	}
}
