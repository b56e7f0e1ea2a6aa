package calendar

import (
	"fmt"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // not every host has the zones installed
)

// Zone returns the zone of that name, or of an offset such as "+0530" or "UTC+0530". Anything else is UTC.
func Zone(name string) *time.Location {
	if at, err := time.Parse("-0700", strings.TrimPrefix(name, "UTC")); err == nil {
		if _, offset := at.Zone(); offset != 0 {
			return time.FixedZone("UTC"+at.Format("-07:00"), offset)
		}
	}
	if zone, err := time.LoadLocation(name); err == nil && name != "Local" {
		return zone
	}
	return time.UTC
}

var (
	// capitals matches the letters that a zone's name has in upper case, and particles are the exceptions.
	capitals  = regexp.MustCompile(`^(utc|gmt|[cew]et)$|^us/.|(^|[/_-])[a-z]`)
	particles = strings.NewReplacer("_Of_", "_of_", "_Es_", "_es_", "-Au-", "-au-", "/Utc", "/UTC")
	offset    = regexp.MustCompile(`^(?:utc|gmt)([-+])(0?[0-9]|1[0-4]):?([0-5][0-9])?$`)
)

// ZoneNamed returns the true name of a zone that is written in lower case. It refuses
// names like EST and IST, which ignore summer time or stand for several zones.
func ZoneNamed(lower string) (string, error) {
	if m := offset.FindStringSubmatch(lower); m != nil {
		return fmt.Sprintf("UTC%s%02s%02s", m[1], m[2], m[3]), nil
	}
	name := particles.Replace(capitals.ReplaceAllStringFunc(lower, strings.ToUpper))
	_, err := time.LoadLocation(name)
	isRegionOrCode := strings.Contains(name, "/") || name == strings.ToUpper(name)
	if err != nil || !isRegionOrCode {
		return "", fmt.Errorf(
			"%s names no one zone. Name a large city near you, as in Europe/Berlin or America/New_York",
			name)
	}
	return name, nil
}
