package airwars

import "math/rand/v2"

// This file has the bot's answer to each question.

func (q askFire) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (q askBombing) Bot(v view, _ *rand.Rand) []string {
	var answer []string
	for _, example := range q.Form(v).Examples {
		answer = append(answer, normal("%s", example))
	}
	if answer == nil {
		return []string{"pass"}
	}
	return answer
}

func (q askTargets) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (q askFlying) Bot(v view, r *rand.Rand) []string {
	b := newBot(q, v, r)
	b.playCards(inFlying)
	b.orderIntercepts()
	if v.Hour == 1 && b.flightsUnderWay() == nil {
		b.raid()
	} else {
		b.redirect()
	}
	b.patrol()
	b.wait()
	return b.answer
}

func (q askLosses) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (q askPick) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (q askPlanning) Bot(v view, r *rand.Rand) []string {
	b := newBot(q, v, r)
	b.playCards(inPlanning)
	b.placeGuns()
	b.orderIntercepts()
	b.raid()
	b.wait()
	return b.answer
}
