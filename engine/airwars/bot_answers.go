package airwars

import "math/rand/v2"

// This file has the bot's answer to each question.

// Bot keeps its guns hidden from aircraft that have no bombs, more often than not.
func (q askFire) Bot(v view, r *rand.Rand) []string {
	if q.Form(v).Facts["bombers"] == 0 && r.IntN(3) > 0 {
		return []string{"hold fire"}
	}
	return []string{"fire"}
}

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
	b := bot{view: v, question: q, random: r}
	b.playCards(inFlying)
	b.orderIntercepts()
	b.raid()
	b.wait()
	return b.answer
}

func (q askLosses) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (q askPick) Bot(v view, _ *rand.Rand) []string { return q.Form(v).Default }

func (q askPlanning) Bot(v view, r *rand.Rand) []string {
	b := bot{view: v, question: q, random: r}
	b.playCards(inPlanning)
	b.hideGroundUnits()
	b.orderIntercepts()
	b.raid()
	b.wait()
	return b.answer
}
