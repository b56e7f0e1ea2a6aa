package values

import (
	"fmt"
	"regexp"
)

// deepest limits both brackets within brackets and the parts of a key. The TOML library's
// memory grows with the square of the depth, so a small file could use it all.
const deepest = 16

var (
	stringOrComment = regexp.MustCompile(`(?s)"""(?:\\.|.)*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\n])*"|'[^'\n]*'|#[^\n]*`)
	longKey         = regexp.MustCompile(fmt.Sprintf(`(?:[\w-]+[ \t]*\.[ \t]*){%d}`, deepest))
)

func checkDepth(text string) error {
	tooDeep := fmt.Errorf("its tables are nested more than %d deep, and no value needs that", deepest)
	bare := stringOrComment.ReplaceAllString(text, "x")
	if longKey.MatchString(bare) {
		return tooDeep
	}
	depth := 0
	for _, mark := range bare {
		switch mark {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if depth > deepest {
			return tooDeep
		}
	}
	return nil
}
