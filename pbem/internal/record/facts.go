package record

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sortie/sortie/ledger/chain"
)

// A keyTree names keys inside a JSON object, or inside each object of an array.
// A key with no tree of its own stands for its whole value.
type keyTree map[string]keyTree

// The keys of each kind of body that depend on the wording. All others hold facts.
var (
	publicTelling  = keyTree{"revision": nil, "lines": nil, "page": nil, "roll": {"dice": {"for": nil}}}
	seatTelling    = keyTree{"asides": nil, "page": nil}
	refereeTelling = keyTree{"desk": {"lines": nil, "result": nil}}
)

// Facts returns a body without its telling, so that bodies of two wordings can be compared.
func Facts(audience chain.Audience, body string) (string, error) {
	telling := seatTelling
	switch audience {
	case chain.Public:
		telling = publicTelling
	case chain.Referee:
		telling = refereeTelling
	}
	var facts strings.Builder
	in := jsontext.NewDecoder(bytes.NewBufferString(body))
	out := jsontext.NewEncoder(&facts)
	err := copyWithout(out, in, telling)
	return strings.TrimSpace(facts.String()), err
}

// copyWithout copies the next JSON value, less the keys in the tree.
func copyWithout(out *jsontext.Encoder, in *jsontext.Decoder, omitted keyTree) error {
	kind := in.PeekKind()
	if omitted == nil || kind != '{' && kind != '[' {
		value, err := in.ReadValue()
		if err != nil {
			return err
		}
		return out.WriteValue(value)
	}

	copyPart := copyMember
	if kind == '[' {
		copyPart = copyWithout
	}
	if err := copyToken(out, in); err != nil {
		return err
	}
	for in.PeekKind() != '}' && in.PeekKind() != ']' {
		if err := copyPart(out, in, omitted); err != nil {
			return err
		}
	}
	return copyToken(out, in)
}

// copyMember copies the next key of an object and its value, unless the tree omits them.
func copyMember(out *jsontext.Encoder, in *jsontext.Decoder, omitted keyTree) error {
	key, err := in.ReadToken()
	if err != nil {
		return err
	}
	within, listed := omitted[key.String()]
	if listed && within == nil {
		return in.SkipValue()
	}
	if err := out.WriteToken(key); err != nil {
		return err
	}
	return copyWithout(out, in, within)
}

func copyToken(out *jsontext.Encoder, in *jsontext.Decoder) error {
	token, err := in.ReadToken()
	if err != nil {
		return err
	}
	return out.WriteToken(token)
}
