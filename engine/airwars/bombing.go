package airwars

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
)

// A run is one aircraft's attack on the ground in this hour.
type run struct {
	Unit   unitName `json:"unit"`
	Attack attack   `json:"attack"`
	Target aim      `json:"target,omitempty"`
}

// bombing is the Bombing segment (20.0, 21.0). Planned attacks need no question.
type bombing struct{}

func (bombing) Run(c ctx) {
	s := c.State()
	if s.textIsPlayed() {
		revealOverEnemy(c)
	}
	v := s.view(s.Phasing)
	if idle := v.withoutTargets(); idle != nil {
		c.Tell(s.Phasing, prose.Line("Nothing to attack at %s for %s.", prose.Join(idle.squares()), idle))
	}
	if banned := v.bannedFromAttack(); banned != nil {
		c.Tell(s.Phasing, prose.Line("A card forbids the attack of %s.", banned))
	}
	if runs := v.plannedRuns(); s.awake() && len(runs) < len(v.overTargets()) {
		c.Ask(ask{Seat: s.Phasing, Question: askBombing{}})
	} else {
		c.Then(v.approaches(runs)...)
	}
}

func (v view) canAttack(u unit, a attack) bool {
	return a.suits(u) && len(v.targets(a, u.At)) > 0 && !v.affects(u, a.ban())
}

// overTargets returns the seat's aircraft that could attack now.
func (v view) overTargets() force {
	return v.own.in(airborne).where(func(u unit) bool { return v.canAttack(u, bomb) || v.canAttack(u, strafe) })
}

func (v view) plannedRuns() []run {
	var runs []run
	for _, u := range v.overTargets() {
		if u.Plan.leg(v.Hour) == onStation && v.canAttack(u, u.Plan.Attack) {
			runs = append(runs, run{Unit: u.name, Attack: u.Plan.Attack, Target: u.Plan.Target})
		}
	}
	return runs
}

// comeToAttack returns the aircraft whose plans have them attack now.
func (v view) comeToAttack() force {
	return v.own.in(airborne).where(func(u unit) bool {
		return u.Plan.leg(v.Hour) == onStation && u.Plan.Attack.suits(u)
	})
}

func (v view) withoutTargets() force {
	return v.comeToAttack().where(func(u unit) bool { return len(v.targets(u.Plan.Attack, u.At)) == 0 })
}

func (v view) bannedFromAttack() force {
	return v.comeToAttack().where(func(u unit) bool { return v.affects(u, u.Plan.Attack.ban()) })
}

// approaches groups runs by square, in the order that they are resolved.
func (v view) approaches(runs []run) []task {
	var tasks []task
	for _, q := range v.bombingOrder() {
		if here := v.runsAt(q, runs); len(here) > 0 {
			tasks = append(tasks, approach{At: q, Runs: here})
		}
	}
	return tasks
}

func (v view) runsAt(q square, runs []run) []run {
	return rules.Where(runs, func(r run) bool { return v.own.named(r.Unit)[0].At == q })
}

// approach reveals a square that is to be attacked (20.0), so that targets can be chosen.
type approach strike

func (t approach) Run(c ctx) {
	s := c.State()
	reveal(c, s.force().of(enemyOf(s.Phasing)).at(t.At), t.At)
	v := s.view(s.Phasing)
	open := slices.ContainsFunc(t.Runs, func(r run) bool {
		targets := v.targets(r.Attack, t.At)
		return len(targets) > 1 && len(r.Target.matching(targets)) != 1
	})
	if open && s.awake() {
		c.Ask(ask{Seat: s.Phasing, Question: askTargets(t)})
	} else {
		c.Then(strike(t))
	}
}

// A pass is all the attacks on one target.
type pass struct {
	target            target
	bombers, strafers force
}

// designate gives each run its target. Runs that aim at a kind share its targets
// out. One whose aim finds nothing takes the first target, or shares out the aircraft.
func (v view) designate(at square, runs []run) []pass {
	var passes []pass
	turns := map[aim]int{}
	for _, r := range runs {
		targets := v.targets(r.Attack, at)
		if len(targets) == 0 {
			continue // there were only decoys
		}
		if len(r.Target.matching(targets)) == 0 {
			r.Target = aim(targets[0].String())
			if targets[0].kind() == atAircraft {
				r.Target = atAircraft
			}
		}
		targets = r.Target.matching(targets)
		chosen := targets[turns[r.Target]%len(targets)]
		turns[r.Target]++
		i := slices.IndexFunc(passes, func(p pass) bool { return p.target == chosen })
		if i < 0 {
			i = len(passes)
			passes = append(passes, pass{target: chosen})
		}
		if r.Attack == bomb {
			passes[i].bombers = append(passes[i].bombers, v.own.named(r.Unit)...)
		} else {
			passes[i].strafers = append(passes[i].strafers, v.own.named(r.Unit)...)
		}
	}
	v.sortPasses(passes)
	return passes
}

// strike resolves a square's attacks. Every target is fixed before any die is rolled (20.1).
type strike struct {
	At   square `json:"at"`
	Runs []run  `json:"runs"`
}

func (t strike) Run(c ctx) {
	s := c.State()
	passes := s.view(s.Phasing).designate(t.At, t.Runs)
	bombers := bombersOf(passes)
	cards := combatBonus(c, s.bombFall(passes, t.At))
	if bombers != nil {
		c.Emit(dropped{Units: bombers.names()})
	}
	for i, v := range s.salvos(passes, cards) {
		passes[i].resolve(c, t.At, v)
	}
	wreckGrounded(c, enemyOf(s.Phasing), t.At)
	c.Then(stacking{Seat: enemyOf(s.Phasing)}) // it may have lost a headquarters
}

// wrecksWithBase reports whether a bombed base takes its aircraft with it.
func (c *config) wrecksWithBase() bool {
	return c.rulebook.wrecksWithBase && !c.Options.LeaveBombedBases
}

// wreckGrounded destroys the aircraft on a bombed base. The rules say only that the base is
// useless (20.3), so this is a house rule, by which none is left stranded.
func wreckGrounded(c ctx, owner seat, base square) {
	s := c.State()
	parked := s.force().of(owner).in(based).at(base)
	if parked != nil && s.capacity(owner, base) == 0 && s.config.wrecksWithBase() {
		destroy(c, parked, houseLine(true, "%s cannot take off from %s, and %s lost with the base.",
			parked, base, parked.agree("is", "are")))
	}
}

func bombersOf(passes []pass) force {
	var bombers force
	for _, p := range passes {
		bombers = append(bombers, p.bombers...)
	}
	return bombers
}

func bombValue(u unit) int { return u.Bombs }

func (b openState) bombFall(passes []pass, at square) roll {
	return roll{
		by:        b.Phasing,
		effect:    bombingEffect,
		at:        at,
		strengths: bombersOf(passes).strengths(bombValue),
		volleys:   func(cards bonus) []volley { return b.salvos(passes, cards) },
	}
}

// salvos returns the dice of each of the phasing side's passes in a square.
func (b openState) salvos(passes []pass, cards bonus) []volley {
	forStrafers := cards.of(strafingEffect)
	forBombers := rules.Where(cards, func(c clause) bool { return c.Effect != strafingEffect })
	var all []volley
	for _, p := range passes {
		chart := b.config.chart(b.Phasing, bombingTable)
		if site := p.target.installation; site != nil && site.Table != nil {
			chart = b.config.chartOf(site)
		}
		chart = cards.chart(bombingTable, chart)
		bombs := p.bombers.strengths(bombValue)
		guns := p.strafers.strengths(func(unit) int { return 1 })
		all = append(all, volley{
			table: bombingTable,
			chart: chart,
			dice:  forBombers.dice(bombs) + forStrafers.dice(guns),
			house: chart.house || b.config.houseUnits(p.bombers, "bombs"),
		})
		forBombers = b.config.leftAfter(forBombers, bombs)
		forStrafers = b.config.leftAfter(forStrafers, guns)
	}
	return all
}

// resolve rolls one target's dice, and applies the result (20.2).
func (p pass) resolve(c ctx, at square, v volley) {
	s := c.State()
	site := p.target.installation
	thrown := v.chart.roll(c, s.Phasing, v.dice, fmt.Sprintf("%s's attack on %s", s.name(s.Phasing), p.target))
	hit := thrown.results[targetBombed] > 0
	outcome := "a miss"
	if hit {
		outcome = "a hit"
	}
	c.Announce(houseLine(v.house, "%s %s at %s with %s: %s.", p.attackers(), p.target, at, thrown, outcome))
	switch {
	case !hit:
	case site != nil:
		destroyInstallation(c, site)
	default:
		destroy(c, force{p.target.unit}, prose.Line("%s is destroyed.", p.target))
	}
}

func destroyInstallation(c ctx, site *installation) {
	c.Emit(bombed{Installation: site.name})
	worthIsHouse := c.State().config.source.House(fmt.Sprintf("places.%s.worth", site))
	scoreLoss(c, site.Side, site.Worth, worthIsHouse, prose.Line("%s is destroyed.", site))
	if site.Capacity > 0 {
		raiseAlarm(c, site.Side, baseAlarm)
	}
}

// attackers names the aircraft and what they do, as in "Heron-1 bombs".
func (p pass) attackers() string {
	bombs := fmt.Sprint(p.bombers, " ", p.bombers.agree("bombs", "bomb"))
	strafes := fmt.Sprint(p.strafers, " ", p.strafers.agree("strafes", "strafe"))
	switch {
	case p.strafers == nil:
		return bombs
	case p.bombers == nil:
		return strafes
	}
	return bombs + " and " + strafes
}
