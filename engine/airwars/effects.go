package airwars

// An effect is one kind of thing that a card can do (11.4).
type effect string

// Effects on a roll.
const (
	airCombatEffect   effect = "air-combat"
	aaEffect          effect = "aa"
	bombingEffect     effect = "bombing"
	strafingEffect    effect = "strafing"
	tableEffect       effect = "table"
	noAirCombatEffect effect = "no-air-combat"
)

// Effects that last.
const (
	speedEffect        effect = "speed"
	enduranceEffect    effect = "endurance"
	extraSortiesEffect effect = "extra-sorties"
	evadeEffect        effect = "evade"
	strafeGroundEffect effect = "strafe-ground"
	noTakeOffEffect    effect = "no-take-off"
	noBombingEffect    effect = "no-bombing"
	noStrafingEffect   effect = "no-strafing"
	noAAEffect         effect = "no-aa"
	noRedeployEffect   effect = "no-redeploy"
	noCardsEffect      effect = "no-cards"
	commandEffect      effect = "command"
	picksEffect        effect = "picks"
	capacityEffect     effect = "capacity"
	radarEffect        effect = "radar"
	jamEffect          effect = "jam"
	refitEffect        effect = "refit"
	reinforceEffect    effect = "reinforce"
)

// Effects that happen once, as the card is played.
const (
	pointsEffect  effect = "points"
	revealEffect  effect = "reveal"
	drawEffect    effect = "draw"
	discardEffect effect = "discard"
	abortEffect   effect = "abort"
	destroyEffect effect = "destroy"
	rearmEffect   effect = "rearm"
	bombEffect    effect = "bomb"
	repairEffect  effect = "repair"
)

// An effectRule says what a scenario may write with an effect, and how a card is worded.
type effectRule struct {
	wording string // with the blanks {whose}, {amount} and {subjects}
	amount  amountRule
	scope   scope
	rolls   []effect   // the rolls that it changes, each named by the effect on its dice
	rollers []unitType // the units whose dice it changes
	notWhen []timing

	once       bool // it happens as the card is played, and does not last
	interrupts bool // and the player's other orders could not foresee what it does
	hostile    bool // it always bears on the enemy
	movesScore bool // with it, the points still to be won have no simple bound
}

// An amountRule says what an effect's amount may be.
type amountRule int

const (
	noAmount amountRule = iota
	signedAmount
	positiveAmount
	optionalAmount // 0 or more
)

// A scope says what an effect can be confined to.
type scope int

const (
	wholeSide scope = iota
	someSquares
	someUnits  // or squares
	somePlaces // or squares
)

var (
	fighterTypes  = []unitType{fighter, fighterBomber}
	bomberTypes   = []unitType{bomber, fighterBomber}
	warplaneTypes = []unitType{fighter, bomber, fighterBomber}
)

var effectRules = map[effect]effectRule{
	airCombatEffect: diceRule("air combat", airCombatEffect, warplaneTypes),
	aaEffect:        diceRule("AA", aaEffect, []unitType{aaUnit}),
	bombingEffect:   diceRule("bombing", bombingEffect, bomberTypes),
	strafingEffect:  diceRule("strafing", bombingEffect, fighterTypes),
	tableEffect: {
		wording: "{whose} {subjects}",
		scope:   someSquares,
		rolls:   []effect{airCombatEffect, aaEffect, bombingEffect},
	},
	noAirCombatEffect: {
		wording: "{whose} {subjects} do not fire in air combat",
		scope:   someUnits,
		rolls:   []effect{airCombatEffect},
	},

	speedEffect: {wording: "speed {amount} for {whose} {subjects}", amount: signedAmount, scope: someUnits},
	enduranceEffect: {
		wording: "hours aloft +{amount} for {whose} {subjects} of short range",
		amount:  positiveAmount,
		scope:   someUnits,
	},
	extraSortiesEffect: {wording: "{whose} {subjects} of long range may fly again", scope: someUnits},
	evadeEffect:        {wording: "no aircraft stop {whose} {subjects}", scope: someUnits},
	strafeGroundEffect: {wording: "{whose} fighters may strafe any target", scope: someSquares, movesScore: true},
	noTakeOffEffect:    {wording: "{whose} {subjects} cannot take off", scope: someUnits},
	noBombingEffect:    {wording: "{whose} {subjects} cannot bomb", scope: someUnits},
	noStrafingEffect:   {wording: "{whose} {subjects} cannot strafe", scope: someUnits},
	noAAEffect:         {wording: "no AA fire from {whose} {subjects}", scope: someUnits},
	noRedeployEffect:   {wording: "{whose} {subjects} cannot redeploy", scope: someUnits},
	noCardsEffect:      {wording: "{whose} cards cannot be played"},
	commandEffect:      {wording: "{whose} Command Level {amount}", amount: signedAmount},
	picksEffect:        {wording: "{whose} card picks {amount}", amount: signedAmount},
	capacityEffect:     {wording: "capacity {amount} for {whose} {subjects}", amount: signedAmount, scope: somePlaces},
	radarEffect:        {wording: "{whose} radar sees all", scope: someSquares},
	jamEffect:          {wording: "enemy radar is blind", amount: optionalAmount, hostile: true},
	refitEffect:        {wording: "refit {subjects}", amount: positiveAmount, notWhen: []timing{inFlying}},
	reinforceEffect:    {wording: "reinforcements arrive", amount: optionalAmount, notWhen: []timing{inFlying}},

	pointsEffect: {wording: "{subjects} {amount}", amount: signedAmount, once: true},
	revealEffect: {
		wording: "reveal {subjects}",
		amount:  optionalAmount,
		scope:   someUnits,
		notWhen: []timing{immediately, inPlanning},
		once:    true,
		hostile: true,
	},
	drawEffect:    deedRule("{whose} hand gains {subjects}", positiveAmount, wholeSide),
	discardEffect: deedRule("{whose} hand loses {subjects} at random", positiveAmount, wholeSide),
	abortEffect:   deedRule("abort {amount} of {whose} {subjects}", optionalAmount, someUnits),
	destroyEffect: deedRule("destroy {amount} of {whose} {subjects}", optionalAmount, someUnits),
	rearmEffect:   deedRule("rearm {amount} of {whose} {subjects}", optionalAmount, someUnits),
	bombEffect:    deedRule("destroy {amount} of {whose} {subjects}", optionalAmount, somePlaces),
	repairEffect:  deedRule("repair {amount} of {whose} {subjects}", optionalAmount, somePlaces),
}

func diceRule(name string, roll effect, rollers []unitType) effectRule {
	return effectRule{
		wording: "{whose} " + name + " dice {amount}{subjects}",
		amount:  signedAmount,
		scope:   someUnits,
		rolls:   []effect{roll},
		rollers: rollers,
	}
}

func deedRule(wording string, amount amountRule, s scope) effectRule {
	return effectRule{wording: wording, amount: amount, scope: s, once: true, interrupts: true, movesScore: true}
}

func (e effect) rule() effectRule { return effectRules[e] }

// isDice reports whether the effect adds dice to a roll, or takes them away.
func (e effect) isDice() bool { return e.rule().rollers != nil }
