package supremacy

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/choice"
	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// askConsent asks a seat about the claims against it.
type askConsent struct {
	Again bool `json:"again,omitempty"`
}

func (q askConsent) Form(v view) rules.Form {
	claims := v.claimsAgainst(v.seat)
	f := v.hearingForm("Do you accept these claims? Check them against your board.", claims)
	f.Again = q.Again
	if q.Again {
		f.Prompt = "Your challenge is rejected. Do you now accept these claims, or challenge them again?"
		f.Choices = append(f.Choices, askTheReferee)
	}
	f.Choices = append(f.Choices,
		"CHALLENGE a claim by its number, or REJECT it with a reason in quotes. You accept all the others.")
	if len(claims) > 0 {
		f.Examples = append(f.Examples, "CHALLENGE "+claims[0].Ref)
	}
	if i := slices.IndexFunc(claims, func(c claim) bool { return c.TakesFacts }); i >= 0 {
		f.Choices = append(f.Choices, fmt.Sprintf(
			"If only the numbers are wrong, give all the true ones, as in: CHALLENGE %s 3 armies, 0 air",
			claims[i].Ref))
	}
	return f
}

const askTheReferee = "If you cannot agree, write to the referee before you answer. A ruling ends the dispute."

// hearingForm has what the questions to both sides share.
func (v view) hearingForm(prompt string, claims []claim) rules.Form {
	f := v.form("consent", prompt)
	f.Waived = len(claims) == 0 // the referee has ruled on them all
	f.Facts["decisive"] = len(rules.Where(claims, func(c claim) bool { return c.Decisive }))
	for _, c := range claims {
		text := c.Ref + ": " + v.describeClaim(c)
		if c.Instead != "" {
			text += " The challenge would have it read: " + orders.Display(c.Instead) + "."
		}
		if c.Decisive {
			text += " The game may turn on it."
		}
		f.Choices = append(f.Choices, text)
	}
	f.Examples = []string{"ACCEPT"}
	f.Default = []string{"accept"}
	return f
}

func (askConsent) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	challenges, problems := v.readObjections(list, v.claimsAgainst(v.seat))
	return []task{answerClaims{Seat: v.seat, Challenges: challenges}}, problems
}

func (askConsent) Choices(v view, draft []orders.Order) []choice.Choice {
	return hearingChoices("challenge", v.claimsAgainst(v.seat), draft)
}

// Bot has no board to look at. It challenges a bare claim to have conquered it, but gives way if that is repeated.
func (q askConsent) Bot(v view, _ *rand.Rand) []string {
	for _, c := range v.claimsAgainst(v.seat) {
		if grammar.Parse(c.Order)[0].Has("conquest") && !q.Again {
			return []string{"challenge " + c.Ref}
		}
	}
	return []string{"accept"}
}

// askDispute asks a seat about the challenges to its claims.
type askDispute struct{}

func (askDispute) Form(v view) rules.Form {
	claims := v.claimsBy(v.seat)
	f := v.hearingForm("These claims of yours are challenged. Do you accept the challenges, or reject them?", claims)
	f.Again = true // what a seat has stored for the others' claims must not withdraw its own
	f.Choices = append(f.Choices,
		"ACCEPT withdraws a claim, or takes the challenger's numbers. REJECT stands by it. "+
			"You accept every challenge that you do not reject.",
		askTheReferee)
	if len(claims) > 0 {
		f.Examples = append(f.Examples, "REJECT "+claims[0].Ref)
	}
	return f
}

func (askDispute) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	if challenges := rules.WithVerb(list, "challenge"); len(challenges) > 0 {
		return nil, []orders.Problem{challenges[0].Refuse("These claims are your own. To stand by one, REJECT it.")}
	}
	rejected, problems := v.readObjections(list, v.claimsBy(v.seat))
	return []task{answerChallenges{Seat: v.seat, Rejected: rejected}}, problems
}

func (askDispute) Choices(v view, draft []orders.Order) []choice.Choice {
	return hearingChoices("reject", v.claimsBy(v.seat), draft)
}

func (askDispute) Bot(view, *rand.Rand) []string { return []string{"accept"} }

// objections are the claims on which a seat does not give way, by their numbers.
type objections map[string]objection

type objection struct {
	Instead string `json:"instead,omitempty"` // the order that it would put in the claim's place
	Reason  string `json:"reason,omitempty"`
}

// readObjections reads an answer about some claims. An order with no number is for all that no other names.
func (v view) readObjections(list []orders.Order, claims []claim) (objections, []orders.Problem) {
	var problems []orders.Problem
	said := map[string]orders.Order{} // by number, with the empty one for the rest
	for _, o := range list {
		refs := o.Words("result-number")
		if len(refs) == 0 {
			refs = []string{""}
		}
		for _, ref := range refs {
			if earlier, twice := said[ref]; twice && earlier.Text != o.Text {
				problems = append(problems, o.Refuse("Another line answers that already. Keep one of the two."))
			} else if refused := v.checkAnswer(o, ref, claims); refused != nil {
				problems = append(problems, refused.problem(o))
			}
			said[ref] = o
		}
	}
	objected := objections{}
	for _, c := range claims {
		o, isNamed := said[c.Ref]
		if !isNamed {
			o = said[""]
		}
		switch {
		case givesContents(o):
			objected[c.Ref] = objection{Instead: c.withFacts(o)}
		case o.Verb == "challenge", o.Verb == "reject":
			objected[c.Ref] = objection{Reason: o.Word("text")}
		}
	}
	return objected, problems
}

func (v view) checkAnswer(o orders.Order, ref string, claims []claim) *refusal {
	c, isAsked := claimNumbered(ref, claims)
	known, isKnown := claimNumbered(ref, v.Claims)
	switch {
	case ref == "":
		return nil
	case isKnown && !known.isOpen():
		return &refusal{cause: ref + " is settled.", remedy: "It needs no answer.", unsure: true}
	case !isAsked:
		return refuse("You are not asked about %s.", ref).
			advise("Choose from: %s.", prose.OrNone(prose.Join(numbers(claims))))
	case givesContents(o) && !c.TakesFacts:
		return refuse("%s has no numbers that you alone could correct.", ref).advise("Send only: CHALLENGE %s", ref)
	case slices.Contains(o.Words("unit"), string(laden)):
		return refuse("Air units take on cargo only with AIRLIFT.").advise("Give them and their cargo apart.")
	}
	return nil
}

// givesContents reports whether an order lists units or installations.
func givesContents(o orders.Order) bool { return o.Has("unit") || o.Has("installation") }

// withFacts returns the claim's declaration, with a challenge's numbers in place of its own.
func (c claim) withFacts(challenge orders.Order) string {
	var facts []string
	for _, item := range challenge.Each("unit", "installation") {
		if item.Has("unit") {
			facts = append(facts, unit(item.Word("unit")).count(item.Int("n", 0)))
		} else {
			facts = append(facts, installation(item.Word("installation")).count(item.Int("n", 0)))
		}
	}
	declared := grammar.Parse(c.Order)[0]
	text := fmt.Sprintf("declare %s in %s", prose.Join(facts), declared.Word("territory"))
	if declared.Has("power") {
		text += " for " + declared.Word("power")
	}
	return strings.ToLower(text)
}

// hearingChoices offers to accept all, or to object with that verb to any claim that the draft has not named.
func hearingChoices(verb string, claims []claim, draft []orders.Order) (choices []choice.Choice) {
	if len(draft) == 0 {
		choices = append(choices, words("accept"))
	}
	unnamed := rules.Where(numbers(claims), func(ref string) bool {
		return !slices.ContainsFunc(draft, func(o orders.Order) bool {
			return slices.Contains(o.Words("result-number"), ref)
		})
	})
	return append(choices, append(words(verb), choice.OneOf("result-number", unnamed...)))
}

func claimNumbered(ref string, claims []claim) (_ claim, found bool) {
	if i := slices.Index(numbers(claims), ref); i >= 0 {
		return claims[i], true
	}
	return claim{}, false
}

func numbers(claims []claim) (refs []string) {
	for _, c := range claims {
		refs = append(refs, c.Ref)
	}
	return refs
}
