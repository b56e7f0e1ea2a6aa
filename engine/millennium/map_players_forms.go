package millennium

import (
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// This file is what the order forms and reports say when the players keep the map.

const declareHint = "DECLARE scores the land war: units eliminated or lost, and cities held. " +
	"Declare each thing once, between you."

var playersMapHints = boardHints{
	exampleFacts: map[place]string{
		airToGround:    " on rough no-hq",
		bombardment:    " on plain",
		specialWeapons: " on near-town empty",
	},
	airFacts: []string{
		"State a hex's terrain the first time. " +
			"For the air, add fort if it is fortified, and hq if an effective enemy HQ is in it or next to it.",
	},
	attack: "ATTACK a hex by raid, assault or air-land-battle, giving both strengths. " +
		"HELP attack lists the shifts.",
	declare: []string{declareHint},
	victory: " Victory conditions in your mission book come first.",
	wishes:  playersMapWishes,
}

func (playersMap) hints() *boardHints { return &playersMapHints }

func (playersMap) describeMoves(_ view, _ step, f *rules.Form) {
	f.Choices = append(f.Choices, "MOVE passes a move on to the other side's map, unchecked. "+
		"RECORD does so for a retreat or an advance, at any time.")
	f.Examples = append(f.Examples, "MOVE 1-Arm to 1210")
}

var exampleTargets = map[place]string{
	airToGround:    "1412",
	airToNaval:     "0920 fleet",
	bombardment:    "1508 bridge",
	specialWeapons: "1716",
}

func (playersMap) exampleTarget(_ view, mission place) string { return exampleTargets[mission] }

func (playersMap) exampleAttack(view) string { return "ATTACK 1310 assault 16 v 4 on town" }

func (playersMap) describeResistance(_ view, _ hex, _ []string, f *rules.Form) {
	f.Examples = []string{"RESIST pay 2"}
	f.Choices = []string{"pay N: a point for each of your N units in the hex."}
	f.Default = pass
}

func (playersMap) describeInfowarDefense(_ view, f *rules.Form) {
	f.Choices = []string{"Count only units on your map that are capable of it. Each takes one off the enemy's column."}
	f.Default = pass
}

func (playersMap) describeAbortedWeapon(_ view, f *rules.Form) {
	f.Examples = []string{"LAUNCH 1716 on near-town empty"}
	f.Default = []string{"launch remote"}
}

func (playersMap) landOffers(view) []string {
	return []string{"BUY and REPLACE take land units too, with the word at for their hex. " +
		"Each point paid moves the index toward the enemy."}
}

func (playersMap) addToPage(v view, p *report.Page) {
	first := v.recordTable(v.seats()[0])
	second := v.recordTable(v.seats()[1])
	p.Tables = append(p.Tables, prose.Filled(v.disputes(), first, second, v.facilitiesTable(), v.knownHexes())...)
}

// knownHexes groups the hexes by what has been declared or done there.
func (v view) knownHexes() report.Table {
	groups := map[string][]hex{}
	for _, h := range rules.Keys(v.Hexes) {
		g := v.Hexes[h]
		labels := []string{strings.Join(g.facts(), " ")}
		if g.Contaminated {
			labels = append(labels, "contaminated")
		} else if g.Destroyed {
			labels = append(labels, "target destroyed")
		}
		for _, label := range labels {
			groups[label] = append(groups[label], h)
		}
	}
	delete(groups, "")
	t := report.Table{Title: "Hexes", Reference: true}
	for _, label := range rules.Keys(groups) {
		t.Add(capital(label), prose.Spell(groups[label]))
	}
	return t
}
