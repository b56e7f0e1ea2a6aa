package loose

// A role is what an English word does in a sentence. english.toml explains each.
type role uint64

const (
	filler role = 1 << iota
	lightVerb
	definite
	indefinite
	one
	pronoun
	enemy
	along
	prefix
	leading
	all
	rest
	theOther
	yes
	no
	negation
	except
	passing
	staying
	suggested
	future
	past
	hedge
	chatty
	saying
	copula
	having
	request
	courtesy
	purpose
	reason
	freshStart
	correction
	stalling
	exception
	someoneElse
	polite
	likewise
	occasion
	interrogative
	inquiring
	outcome
	replacing
	sameAgain
	anyBut
	ofEach
	narrowing
	everyOrder
	ofTwo
	sparing
	twice
	opponent
	evenly
	distributing
	roundabout
	subject
	aim
	exclaiming
	closing
	standing
	guarding
	scoring
	listing
	idle // a word of the game that no order could use now
)

var roleNames = map[string]role{
	"filler":        filler,
	"light-verb":    lightVerb,
	"definite":      definite,
	"indefinite":    indefinite,
	"one":           one,
	"pronoun":       pronoun,
	"enemy":         enemy,
	"along":         along,
	"prefix":        prefix,
	"leading":       leading,
	"all":           all,
	"rest":          rest,
	"the-other":     theOther,
	"yes":           yes,
	"no":            no,
	"negation":      negation,
	"except":        except,
	"passing":       passing,
	"staying":       staying,
	"suggested":     suggested,
	"future":        future,
	"past":          past,
	"hedge":         hedge,
	"chatty":        chatty,
	"saying":        saying,
	"copula":        copula,
	"having":        having,
	"request":       request,
	"courtesy":      courtesy,
	"purpose":       purpose,
	"reason":        reason,
	"correction":    correction,
	"stalling":      stalling,
	"exception":     exception,
	"someone-else":  someoneElse,
	"polite":        polite,
	"likewise":      likewise,
	"occasion":      occasion,
	"interrogative": interrogative,
	"inquiring":     inquiring,
	"outcome":       outcome,
	"replacing":     replacing,
	"same-again":    sameAgain,
	"any-but":       anyBut,
	"of-each":       ofEach,
	"narrowing":     narrowing,
	"every-order":   everyOrder,
	"of-two":        ofTwo,
	"twice":         twice,
	"opponent":      opponent,
	"evenly":        evenly,
	"distributing":  distributing,
	"roundabout":    roundabout,
	"subject":       subject,
	"aim":           aim,
	"exclaiming":    exclaiming,
	"closing":       closing,
	"standing":      standing,
	"guarding":      guarding,
	"scoring":       scoring,
	"listing":       listing,
	"fresh-start":   freshStart,
}

const (
	quantifier = all | rest | theOther
	determiner = definite | indefinite | enemy
	otherTurn  = future | past
	refusal    = negation | no | passing
	// cautionary words may put an order off, take it back or add to it.
	cautionary = hedge | refusal | correction | request | otherTurn | likewise | exception | someoneElse
	// talking words are a sign of a remark.
	talking = chatty | courtesy | copula | otherTurn | enemy | opponent | someoneElse | exclaiming | saying
	// harmless words may be left out of an order without changing it.
	harmless = filler | one | leading | idle | copula | lightVerb | determiner | pronoun | along | yes | staying |
		courtesy | freshStart
)
