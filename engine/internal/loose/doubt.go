package loose

import "fmt"

// A doubt is why a reading is only probable. The zero doubt is none.
type doubt struct {
	cause string // a whole sentence, for the player
	slip  bool   // all that was mended is a typing slip
}

func doubtf(format string, a ...any) doubt { return doubt{cause: fmt.Sprintf(format, a...)} }

func slipf(format string, a ...any) doubt {
	return doubt{cause: fmt.Sprintf(format, a...), slip: true}
}

func (d doubt) exists() bool { return d.cause != "" }

// or returns the graver of two doubts, or the first.
func (d doubt) or(other doubt) doubt {
	if !d.exists() || d.slip && other.exists() && !other.slip {
		return other
	}
	return d
}
