package supremacy

// outOfOil reports whether "Out of Oil" applies: the defender has air units,
// but neither oil for them nor an army beside them.
func (w *world) outOfOil(defender side) bool {
	t := w.Territories[defender.at]
	return defender.grounded && t.aircraft() > 0 && t.troops() == 0
}

// takeUndefended takes what a battle has left undefended.
func (a actor) takeUndefended(at attack, survivors force, defender side) {
	if survivors.size() == 0 {
		return
	}
	target := a.Territories[at.to]
	captured := 0
	if a.outOfOil(defender) {
		captured = target.aircraft()
		a.remove(at.to, target.Force)
	}
	base := at.from
	if occupiers := survivors.only(target.holdableBy); occupiers.size() > 0 && a.Territories[at.to].Force.size() == 0 {
		base = at.to
		a.occupy(at, occupiers)
	}
	if captured > 0 {
		kept := a.seize(base, captured)
		a.say(line("%s captures %s with no oil and no army to guard them.%s",
			a.name(a.seat), air.count(captured), lostForLackOfPieces(captured-kept)), at.from, at.to)
	}
	if base == at.to && target.Home != nobody && target.Home == defender.seat && !a.holdsHome(defender.seat) {
		a.conquer(defender.seat)
	}
}

func (a actor) occupy(at attack, occupiers force) {
	a.transfer(occupiers, at.from, at.to)
	a.say(line("%s occupies %s with %s.", a.name(a.seat), at.to, occupiers), at.from, at.to)
}

// seize gives the actor as many of n air units as it has pieces for, and returns that number.
func (a actor) seize(at place, n int) int {
	kept := min(n, a.airRoom(a.seat, at))
	if kept > 0 {
		a.add(at, force{air: kept})
	}
	return kept
}

func lostForLackOfPieces(n int) string {
	if n == 0 {
		return ""
	}
	return " It has no pieces left for " + air.count(n) + ", which are lost."
}

// conquer applies "Spoils of War". The loser's air units change hands with the land that
// they stand on, and its other units leave the board.
func (a actor) conquer(loser seat) {
	places := a.holdings(loser)
	spoils := a.aircraft(loser)
	kept := 0
	for _, p := range places {
		t := a.Territories[p]
		a.remove(p, t.Force)
		a.Emit(ownerChanged{At: p, Owner: nobody})
		kept += a.seize(p, t.aircraft())
	}
	a.Emit(eliminated{Seat: loser})
	l := line("%s has lost its last home territory, and is out.", a.name(loser))
	if spoils > 0 {
		l.Text += " " + a.name(a.seat) + " takes its " + air.count(spoils) + "." + lostForLackOfPieces(spoils-kept)
	}
	a.say(l, places...)
}
