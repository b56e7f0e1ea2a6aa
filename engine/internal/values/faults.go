package values

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Faults collects all that is wrong with a set, to be told at once.
type Faults struct {
	set  Set
	list []fault
}

type fault struct{ where, key, cause string }

// Add records a fault in a key or a group. A key keeps only its first, as later
// ones mostly follow from that.
func (f *Faults) Add(key, format string, a ...any) {
	if !slices.ContainsFunc(f.list, func(old fault) bool { return old.key == key }) {
		f.list = append(f.list, fault{where: f.set.where(key), key: key, cause: fmt.Sprintf(format, a...)})
	}
}

// Between records a fault if a key's number is out of range.
func (f *Faults) Between(key string, n, least, most int) {
	if n < least || n > most {
		f.Add(key, "give a number from %d to %d", least, most)
	}
}

// Err returns the faults in order of file and line, or nil.
func (f *Faults) Err() error {
	slices.SortFunc(f.list, func(a, b fault) int {
		// The shorter place comes first, so that line 9 is before line 10.
		return cmp.Or(cmp.Compare(len(a.where), len(b.where)), cmp.Compare(a.where, b.where), cmp.Compare(a.key, b.key))
	})
	var errs []error
	for _, fault := range f.list {
		errs = append(errs, errors.New(strings.TrimPrefix(fault.where+": "+fault.key+": "+fault.cause, ": ")))
	}
	return errors.Join(errs...)
}

// where returns where a key was written or, if it is missing, its group.
func (s Set) where(key string) string {
	if v, ok := s[key]; ok {
		return v.Where
	}
	for _, other := range s.Keys() {
		if strings.HasPrefix(other, key+".") {
			return s[other].Where
		}
	}
	if i := strings.LastIndex(key, "."); i >= 0 {
		return s.where(key[:i])
	}
	return ""
}

// lineIndex maps the path of each table and key in a TOML text to its line. The
// TOML library keeps these to itself.
type lineIndex map[string]int

var keyLine = regexp.MustCompile(`^\s*(?:\[+([^\]]+)\]|([\w."' -]+)=)`)

func keyLines(text string) lineIndex {
	lines := lineIndex{}
	table := ""
	bare := strings.NewReplacer(" ", "", `"`, "", "'", "")
	for i, line := range strings.Split(text, "\n") {
		switch m := keyLine.FindStringSubmatch(line); {
		case m == nil:
		case m[1] != "":
			table = "." + bare.Replace(m[1])
			lines[table] = i + 1
		default:
			lines[table+"."+bare.Replace(m[2])] = i + 1
		}
	}
	return lines
}

// of returns the line of a key or, if it is not in the index, of the nearest table around it.
func (lines lineIndex) of(path string) int {
	path = strings.ReplaceAll(path, " ", "")
	for path != "" && lines[path] == 0 {
		path = path[:strings.LastIndex(path, ".")]
	}
	return lines[path]
}
