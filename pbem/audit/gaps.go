package audit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/pbem/internal/shown"
)

// A gap is something in a saved mail that could not be checked. Its %s stands for the mails.
type gap string

const (
	noText         gap = "the text that came with the attachments in %s, as it is not there"
	addedText      gap = "the words that stand before or after Sortie's own in %s"
	unmarkedBody   gap = "a part of %s, such as its HTML, that lacks the first line of Sortie's mail"
	noProof        gap = "the text of %s, as its proof.txt is not there"
	unreadRest     gap = "the rest of %s, as it is cut off, damaged or too large"
	noReceipt      gap = "the receipt that was sent with %s, as it is not there"
	unsignedText   gap = "the text of %s, but for its dice and orders, as it has no signature, like the first release's"
	olderPage      gap = "the position in %s, as the ledger has it in another wording"
	unmatchedLines gap = "some public lines that %s does not have, as its reader may have been told more in their place"
	withheldText   gap = "what %s told its reader alone, as that seat's entries are withheld until the game ends"
)

func reworded(topic shown.Topic) gap {
	return gap("the " + topic.Name() + " in %s, which the host's own templates leave out or reword")
}

func unmatched(topic shown.Topic) gap {
	return gap("the " + topic.Name() + " in %s, which could not be matched with its proof")
}

func strayResults(example string) gap {
	quoted := strings.ReplaceAll(strconv.Quote(example), "%", "%%")
	return gap("lines in %s that look like results, but are not signed as the ledger's, such as " + quoted)
}

func namedZone(offset string) gap {
	return gap("that the deadline in %s is shown in the zone that the host has signed, which is UTC" + offset)
}

func (s *savedMail) note(g gap) {
	if !slices.Contains(s.gaps, g) {
		s.gaps = append(s.gaps, g)
	}
}

// A gapList gathers the gaps of many mails, so that each kind is reported once.
type gapList struct {
	kinds []gap
	files map[gap][]string
}

func (l *gapList) add(file string, gaps ...gap) {
	if l.files == nil {
		l.files = map[gap][]string{}
	}
	for _, g := range gaps {
		files := l.files[g]
		if files == nil {
			l.kinds = append(l.kinds, g)
		}
		if files == nil || files[len(files)-1] != file {
			l.files[g] = append(files, file)
		}
	}
}

func (l *gapList) report(r *Result) {
	for _, g := range l.kinds {
		files := l.files[g]
		mails := files[0]
		if len(files) > 1 {
			mails = fmt.Sprintf("%s and %d more", files[0], len(files)-1)
		}
		r.unchecked(string(g), mails)
	}
}
