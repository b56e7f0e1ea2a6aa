package enclosure

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/sortie/sortie/pbem/internal/letter"
)

// In bytes. Together they fit any file system.
const (
	longestStem      = 150
	longestExtension = 20
)

// device finds the names that Windows takes for a device, whatever follows a dot.
var device = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com[0-9]|lpt[0-9])($|\.)`)

// SafeName returns the file's own name, less all that could mislead a reader, a mail client or a file system.
func SafeName(file letter.File) string {
	name := file.Name[strings.LastIndexAny(file.Name, `/\`)+1:]
	name = norm.NFC.String(strings.Map(harmless, name))
	name = strings.TrimRight(strings.Join(strings.Fields(name), " "), ". ")

	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	if _, format, isPicture := strings.Cut(pictureType(file.Content), "/"); isPicture && extension == "" {
		extension = "." + format
	}
	// No name may be a mail address, as an export holds none.
	stem = strings.ReplaceAll(stem, "@", "_")
	stem = cmp.Or(strings.TrimLeft(stem, ".- "), "file")
	if device.MatchString(stem) {
		stem = "_" + stem
	}
	return cut(stem, longestStem) + cut(extension, longestExtension)
}

var likeTicket = regexp.MustCompile(`(?i)[a-z0-9]{4}(-[a-z0-9]{4}){2,}`)

// WithoutTickets takes any true ticket out of a name. One such as "turn-1914-fall.vlog" only has the shape.
func WithoutTickets(name string, isTicket func(code string) bool) string {
	const groups = 3 // in a ticket
	return likeTicket.ReplaceAllStringFunc(name, func(run string) string {
		parts := strings.Split(strings.ToLower(run), "-")
		for i := range len(parts) - groups + 1 {
			if isTicket(strings.Join(parts[i:i+groups], "-")) {
				return "[left out]"
			}
		}
		return run
	})
}

func harmless(r rune) rune {
	switch {
	case unicode.Is(unicode.Cf, r): // these hide, or turn the text round
		return -1
	case unicode.IsSpace(r):
		return ' '
	case !unicode.IsGraphic(r), r == utf8.RuneError, strings.ContainsRune(`<>:"|?*`, r):
		return '_'
	}
	return r
}

func cut(text string, mostBytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), mostBytes)], "")
}
