package supremacy

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// declare records what the base game has decided on the players' own board.
func (a actor) declare(o orders.Order) *refusal {
	if refused := a.config.board.checkDeclaration(); refused != nil {
		return refused
	}
	switch {
	case o.Has("conquest"):
		return a.declareConquest(o)
	case !o.Has("territory"):
		return a.declareHoldings(o)
	}
	if refused := a.checkRoomFor(o.Words("territory")); refused != nil {
		return refused
	}
	if o.Has("home") {
		return a.declareHomes(o)
	}
	return a.declareTerritory(o)
}

// checkRoomFor bounds the territories that the players can name.
func (w *world) checkRoomFor(words []string) *refusal {
	fresh := rules.Where(words, func(word string) bool {
		_, known := w.Territories[w.placeCalled(word)]
		return !known
	})
	if len(fresh) > 0 && len(w.Territories)+len(fresh) > w.config.mostTerritories {
		return refuse("Sortie keeps up to %d territories.", w.config.mostTerritories).
			advise("Use the names that it has.")
	}
	return nil
}

func (a actor) declareConquest(o orders.Order) *refusal {
	if loser := a.seatCalled(o.Word("power")); a.config.spoilsByDeclaration && a.Powers[loser].Out {
		refused := refuse("%s is out by then.", a.name(loser)).advise("This order is not needed.")
		refused.unsure = true
		return refused
	}
	loser, refused := a.opponent(o.Word("power"))
	if refused != nil {
		return refused
	}
	a.say(line("%s declares that it has conquered %s.", a.name(a.seat), a.name(loser)))
	a.conquer(loser)
	return nil
}

// declareHoldings sets the figures that are named, and leaves the others.
func (a actor) declareHoldings(o orders.Order) *refusal {
	p := a.Powers[a.seat]
	named := stock{}
	for _, item := range o.Each("supply", "sum", "tech") {
		switch {
		case item.Has("tech"):
			p.Tech = item.Int("n", 0)
		case item.Has("assets"):
			p.Assets = millions(item)
		case item.Has("money"):
			named[money] = millions(item)
		default:
			named[good(item.Word("supply"))] = item.Int("n", 0)
		}
	}
	if p.Tech < 1 || p.Tech > a.config.highestTech {
		return refuse("Tech levels run from 1 to %d.", a.config.highestTech).advise("Give one of those.")
	}
	a.Emit(stockChanged{Seat: a.seat, By: p.Stock.with(named).minus(p.Stock)})
	a.Emit(techChanged{Seat: a.seat, Level: p.Tech})
	a.Emit(assetsDeclared{Seat: a.seat, Worth: p.Assets})
	text := fmt.Sprintf("%s declares that it has %s, at tech level %d", a.name(a.seat), a.stock(), p.Tech)
	if p.Assets > 0 {
		text += ", and other assets of " + money.count(p.Assets)
	}
	a.say(line("%s.", text))
	return nil
}

// declareHomes replaces the list of the seat's home territories.
func (a actor) declareHomes(o orders.Order) *refusal {
	var homes []place
	for _, word := range o.Words("territory") {
		switch t := a.Territories[a.placeCalled(word)]; {
		case t.Sea:
			return refuse("%s is a sea.", a.placeCalled(word)).advise("Name only land.")
		case t.Home != nobody && t.Home != a.seat:
			return refuse("%s is a home territory of %s.", a.placeCalled(word), a.name(t.Home)).
				advise("Leave it out, or ask them to declare their homes again.")
		}
		homes = append(homes, a.placeCalled(word))
	}
	for _, p := range a.places() {
		if t := a.Territories[p]; t.Home == a.seat {
			t.Home = nobody
			a.Emit(territoryDeclared{At: p, Territory: t})
		}
	}
	for _, p := range homes {
		t := a.Territories[p]
		t.Home = a.seat
		if t.Owner == nobody {
			t.Owner = a.seat
		}
		a.Emit(territoryDeclared{At: p, Territory: t})
	}
	a.say(line("%s declares its home territories: %s.", a.name(a.seat), prose.Join(homes)))
	return nil
}

// declareTerritory sets the numbers that are named. The other units stay, unless the territory changes hands.
func (a actor) declareTerritory(o orders.Order) *refusal {
	at := a.placeCalled(o.Word("territory"))
	owner := a.seat
	if word := o.Word("power"); seat(word) == warlord {
		owner = warlord
	} else if word != "" && a.seatCalled(word) != a.seat {
		var refused *refusal
		owner, refused = a.opponent(word)
		if refused != nil {
			return refused.advise("%s For a warlord, write: for warlord", refused.remedy)
		}
	}
	old := a.Territories[at]
	t := territory{Home: old.Home}
	if !a.Powers[old.Home].Out {
		t.Owner = old.Home // an empty home falls back to its own seat
	}
	if !o.Has("none") {
		t = old.declared(owner, listed[unit](o, "unit"), listed[installation](o, "installation"))
	}
	gained := t.aircraft()
	if old.Owner == owner || owner == warlord {
		gained -= old.aircraft()
	}
	switch {
	case slices.Contains(o.Words("unit"), string(laden)):
		return refuse("Air units take on cargo only with AIRLIFT.").advise("Declare them and their cargo apart.")
	case t.Sea && (t.Home != nobody || t.Force[navy] < t.Force.size()+t.Installations.size()):
		return refuse("Navies are kept in seas, and all else on land.").
			advise("Leave out the units aboard your navies, or give the sea a name of its own.")
	}
	if refused := a.checkAirRoom(owner, at, gained); refused != nil {
		return refused
	}
	a.Emit(territoryDeclared{At: at, Territory: t})
	a.say(line("%s declares %s: %s.", a.name(a.seat), at, a.describe(t)))
	isTaken := t.Owner == a.seat && old.Owner != a.seat && old.Owner != nobody
	if a.config.spoilsByDeclaration && isTaken && old.Home == old.Owner && !a.holdsHome(old.Owner) {
		a.conquer(old.Owner)
	}
	return nil
}

// declared returns the territory as a declaration would leave it.
func (t territory) declared(owner seat, units force, installations buildings) territory {
	if t.Owner != owner {
		t.Owner = owner
		t.Force = nil
		t.Cargo = nil
	}
	t.Force = t.Force.with(units)
	t.Installations = t.Installations.with(installations)
	t.Sea = t.Force[navy] > 0 || t.Sea && t.Force.size()+t.Installations.size() == 0
	if t.Sea && t.Force.size() == 0 {
		t.Owner = nobody
	}
	return t
}
