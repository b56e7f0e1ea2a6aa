package letter

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	blockTags = []atom.Atom{
		atom.P, atom.Div, atom.Blockquote, atom.Pre, atom.Hr, atom.Address,
		atom.Ul, atom.Ol, atom.Li, atom.Dt, atom.Dd, atom.Table, atom.Tr,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6,
		atom.Section, atom.Article, atom.Header, atom.Footer,
	}
	voidTags = []atom.Atom{atom.Br, atom.Hr, atom.Img, atom.Meta, atom.Link, atom.Input, atom.Wbr, atom.Col, atom.Base}
	// What the writer cannot see, or has struck out, is not an order.
	unseenTags  = []atom.Atom{atom.Style, atom.Script, atom.Title, atom.Template}
	struckTags  = []atom.Atom{atom.S, atom.Strike, atom.Del}
	struckStyle = regexp.MustCompile(`(?i)line-through`)
	unseenStyle = regexp.MustCompile(`(?i)display\s*:\s*none|mso-list\s*:\s*ignore`)
	preStyle    = regexp.MustCompile(`(?i)white-space\s*:\s*pre`)
)

// An element is an open tag, with the state that holds inside it.
type element struct {
	name   string
	quoted bool
	unseen bool
	struck bool
	pre    bool
}

// An htmlText lays HTML out as the lines that its writer saw.
type htmlText struct {
	open       []element
	text, line strings.Builder
	lineQuoted bool

	keepStruck bool
	sawStruck  bool
}

// fromHTML reads tokens and builds no tree, so its cost is linear.
// It also reports whether any text is struck out, which it leaves out unless told to keep it.
func fromHTML(source string, keepStruck bool) (text string, struckOut bool, err error) {
	t := htmlText{open: []element{{}}, keepStruck: keepStruck}
	tokens := html.NewTokenizer(strings.NewReader(source))
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		endsBlock := slices.Contains(blockTags, token.DataAtom) && t.line.Len() > 0
		if endsBlock || token.DataAtom == atom.Br {
			t.endLine()
		}
		switch token.Type {
		case html.TextToken:
			t.write(token.Data)
		case html.StartTagToken:
			t.enter(token)
			if len(t.open) > maxHTMLDepth {
				return "", false, tooDeep
			}
		case html.EndTagToken:
			t.leave(token.Data)
		default:
		}
	}
	t.endLine()
	return t.text.String(), t.sawStruck, nil
}

func (t *htmlText) enter(tag html.Token) {
	if tag.DataAtom == atom.Td || tag.DataAtom == atom.Th {
		t.write(" ")
	}
	if slices.Contains(voidTags, tag.DataAtom) {
		return
	}
	style := ""
	for _, a := range tag.Attr {
		if a.Key == "style" {
			style = a.Val
		}
	}
	outer := t.open[len(t.open)-1]
	t.open = append(t.open, element{
		name:   tag.Data,
		quoted: outer.quoted || tag.DataAtom == atom.Blockquote,
		unseen: outer.unseen || slices.Contains(unseenTags, tag.DataAtom) || unseenStyle.MatchString(style),
		pre:    outer.pre || tag.DataAtom == atom.Pre || preStyle.MatchString(style),
		struck: outer.struck || slices.Contains(struckTags, tag.DataAtom) || struckStyle.MatchString(style),
	})
}

// leave closes the innermost open tag of that name, and any that were left open inside it.
func (t *htmlText) leave(name string) {
	const mostUnclosed = 100
	for i := len(t.open) - 1; i > max(0, len(t.open)-mostUnclosed); i-- {
		if t.open[i].name == name {
			t.open = t.open[:i]
			return
		}
	}
}

func (t *htmlText) write(text string) {
	in := t.open[len(t.open)-1]
	t.sawStruck = t.sawStruck || in.struck
	if in.unseen || in.struck && !t.keepStruck {
		return
	}
	for i, piece := range strings.Split(text, "\n") {
		if i > 0 && in.pre {
			t.endLine()
		} else if i > 0 && t.line.Len() > 0 {
			t.line.WriteByte(' ')
		}
		if t.line.Len() == 0 {
			piece = strings.TrimLeftFunc(piece, unicode.IsSpace)
			t.lineQuoted = in.quoted
		}
		t.line.WriteString(piece)
	}
}

func (t *htmlText) endLine() {
	typed := t.line.String()
	line := strings.Join(strings.Fields(typed), " ")
	if line == "--" && typed != line {
		line = "-- " // the mark of a signature needs its space
	}
	if t.lineQuoted && line != "" {
		line = "> " + line
	}
	t.text.WriteString(line + "\n")
	t.line.Reset()
}
