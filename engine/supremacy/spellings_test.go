package supremacy

import "testing"

func TestPrintedNamesAreReadInPlainWords(t *testing.T) {
	checkReadings(t, joined(t, "testdata/printed.toml"), "usa", map[string]string{
		"Build 2 planes in Western U.S.A.":                   "build 2 air in western-usa",
		"Build 2 planes in western usa":                      "build 2 air in western-usa",
		"Move 1 army from Western U.S.A. to Alaska/Yukon":    "move 1 army from western-usa to alaska-yukon",
		"Invade Manchuria from Western USA via Sea of Japan": "attack manchuria from western-usa via sea-of-japan",
	})
	own := joined(t, "scenarios/own-board.toml",
		`places=["Eastern U.S.A.", "Bay of Bengal"]`, `powers.south="U.S.S.R."`)
	checkReadings(t, own, "north", map[string]string{
		"declare 3 armies in Eastern U.S.A.":             "declare 3 army in eastern-usa",
		"declare 2 navies in Bay of Bengal for U.S.S.R.": "declare 2 navy in bay-of-bengal for south",
		"declare 3 armies in east africa":                "declare 3 army in east-africa",
	})
}
