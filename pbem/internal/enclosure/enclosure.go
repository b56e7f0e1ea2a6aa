// Package enclosure judges the files that players attach. Their names, types and contents are all untrusted.
package enclosure

import (
	"archive/zip"
	"bytes"
	"cmp"
	"image"
	_ "image/gif" // for the sizes of pictures
	_ "image/jpeg"
	_ "image/png"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/pbem/internal/letter"
)

// A Kind is what a file is taken for.
type Kind int

// These are passed on.
const (
	Log Kind = iota
	SavedGame
	Picture
)

// These are not.
const (
	Sheet      Kind = iota + Picture + 1 // it becomes a deck or a table
	Text                                 // it is read as a part of the mail
	Program                              // or something that can hold one
	Logo                                 // a small picture in the text
	Quoted                               // a picture of the mail that is quoted
	Trimming                             // what a client adds by itself, such as a visiting card
	Empty                                // it has no content
	Misnamed                             // it is not the picture that its name says
	Workbook                             // a spreadsheet's own file
	Unexpected                           // anything else
)

var extensions = map[Kind]string{
	Log:       ".vlog .gmv",                // VASSAL's and Cyberboard's
	SavedGame: ".vsav .gam .gsn .gbx .ztg", // VASSAL's, Cyberboard's game, scenario and gamebox, and ZunTzu's
	Picture:   ".png .jpg .jpeg .gif .webp .bmp .heic .heif .tif .tiff",
	Sheet:     ".csv .tsv",
	Trimming:  ".vcf .asc .p7s",
	Workbook:  ".xls .xlsx .ods .numbers",
	// A VASSAL module or extension may hold Java classes, and a page or a drawing may hold scripts.
	Program: ".exe .com .scr .pif .dll .msi .bat .cmd .ps1 .vbs .vbe .js .jse .wsf .hta .lnk .reg .cpl .sh .py " +
		".command .app .apk .jar .class .vmod .vmdx .htm .html .xhtml .svg .svgz",
}

// KindOfName returns what a file would be, if its name could be trusted.
func KindOfName(name string) Kind {
	extension := strings.ToLower(path.Ext(name))
	for kind, list := range extensions {
		if slices.Contains(strings.Fields(list), extension) {
			return kind
		}
	}
	return Unexpected
}

// restOfBody is what Exchange calls the text that follows an attachment.
var restOfBody = regexp.MustCompile(`^ATT[0-9]{5}\.(txt|htm)$`)

// KindOf judges a file whose name is a [SafeName].
func KindOf(file letter.File) Kind {
	kind := KindOfName(file.Name)
	switch {
	case file.IsProof, restOfBody.MatchString(file.Name) && !file.IsRead:
		return Trimming
	case file.IsRead:
		return Text
	case file.Quoted:
		return Quoted
	case file.Embedded && (file.Kind == "image/svg+xml" || isSmallPicture(file.Content)):
		return Logo
	case kind == Program, isProgram(file.Content):
		return Program
	case len(file.Content) == 0:
		return Empty
	case kind == Picture && pictureType(file.Content) == "":
		return Misnamed
	}
	return kind
}

// IsRestOfBody reports whether a text file is only the end of the mail's own text.
func IsRestOfBody(file letter.File) bool { return restOfBody.MatchString(file.Name) }

// isSmallPicture reports whether a picture is too small to be a part of a map.
func isSmallPicture(content []byte) bool {
	const leastSide = 250 // pixels
	size, _, err := image.DecodeConfig(bytes.NewReader(content))
	return err == nil && min(size.Width, size.Height) < leastSide
}

// programStarts are how a program begins: for Windows, Linux, macOS and Java, a script and a shortcut.
var programStarts = []string{
	"MZ", "\x7fELF", "\xcf\xfa\xed\xfe", "\xce\xfa\xed\xfe", "\xca\xfe\xba\xbe",
	"#!", "L\x00\x00\x00\x01\x14\x02\x00",
}

var markup = regexp.MustCompile(`(?i)\A\W*<(!doctype|html|head|body|script|iframe|svg|\?xml)`)

func isProgram(content []byte) bool {
	start := string(content[:min(len(content), 512)])
	isItsStart := func(mark string) bool { return strings.HasPrefix(start, mark) }
	if slices.ContainsFunc(programStarts, isItsStart) || markup.MatchString(start) {
		return true
	}
	// Java runs an archive under any name, and finds it by its end, whatever stands before it.
	archive, _ := zip.NewReader(bytes.NewReader(content), int64(len(content))) // it is nil for any other file
	return archive != nil && slices.ContainsFunc(archive.File, func(member *zip.File) bool {
		return KindOfName(member.Name) == Program
	})
}

var heif = regexp.MustCompile(`(?s)\A....ftyp(hei[cx]|mif1)`)

// pictureType returns the media type of a picture by its content, or "".
func pictureType(content []byte) string {
	switch detected := http.DetectContentType(content); {
	case strings.HasPrefix(detected, "image/"):
		return detected
	case heif.Match(content):
		return "image/heic"
	case bytes.HasPrefix(content, []byte("II*\x00")), bytes.HasPrefix(content, []byte("MM\x00*")):
		return "image/tiff"
	}
	return ""
}

// ToSend returns a file as it is passed on. Its type is never one that a client or an audit would read as text.
func ToSend(name string, content []byte) letter.File {
	kind := ""
	if KindOfName(name) == Picture {
		kind = pictureType(content)
	}
	return letter.File{Name: name, Kind: cmp.Or(kind, "application/octet-stream"), Content: content}
}
