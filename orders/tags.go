package orders

import (
	"regexp"
	"strings"
)

var tagShape = regexp.MustCompile(`#([a-z]+):([a-z0-9-]+)`)

// Tag returns the value of the first "#name:value" between the order and the next text, or "".
//
// A tag is a comment, wherever a mail client wraps its line. So it is no part of
// the normal form, and a reader that knows no tags takes the order as it is.
func (o Order) Tag(name string) string {
	for _, comment := range o.comments {
		for _, tag := range tagShape.FindAllStringSubmatch(strings.ToLower(comment), -1) {
			if tag[1] == name {
				return tag[2]
			}
		}
	}
	return ""
}
