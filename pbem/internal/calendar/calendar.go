// Package calendar reads days and time zones as people write them.
package calendar

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	token    = regexp.MustCompile(`[0-9]+|[a-z]+`)
	fillers  = []string{"the", "of", "st", "nd", "rd", "th", "next", "on"}
	months   = strings.Fields("january february march april may june july august september october november december")
	weekdays = strings.Fields("sunday monday tuesday wednesday thursday friday saturday")

	span   = regexp.MustCompile(`^(an?|one|two|three|four|five|six|[0-9]{1,3}) ?(day|week)s?$`)
	counts = strings.Fields("one two three four five six")

	errNoDay = errors.New("that is not a day. Write it like 5 Jan, 2027-01-05 or Monday")
)

func named(names []string, word string) int {
	return slices.IndexFunc(names, func(name string) bool { return len(word) >= 3 && strings.HasPrefix(name, word) })
}

// Day returns the start of the day that the words name, in now's zone. With no
// year, it is the next such day, today included. "3 days" counts from today.
func Day(words string, now time.Time) (time.Time, error) {
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	if m := span.FindStringSubmatch(strings.ToLower(words)); m != nil {
		n, err := strconv.Atoi(m[1])
		if err != nil {
			n = max(1, 1+slices.Index(counts, m[1]))
		}
		if m[2] == "week" {
			n *= 7
		}
		return today.AddDate(0, 0, n), nil
	}
	var numbers []int
	month := -1
	weekday := -1
	for _, word := range token.FindAllString(strings.ToLower(words), 12) {
		switch n, err := strconv.Atoi(word); {
		case err == nil:
			numbers = append(numbers, n)
		case word == "today" || word == "tomorrow":
			return today.AddDate(0, 0, strings.Count(word, "tomorrow")), nil
		case named(months, word) >= 0:
			month = named(months, word)
		case named(weekdays, word) >= 0:
			weekday = named(weekdays, word)
		case !slices.Contains(fillers, word):
			return time.Time{}, errNoDay
		}
	}
	if numbers == nil && month < 0 && weekday >= 0 {
		return today.AddDate(0, 0, (weekday+6-int(today.Weekday()))%7+1), nil
	}
	year, month, day, err := order(numbers, month+1)
	if err != nil {
		return time.Time{}, err
	}
	date := func(year int) time.Time { return time.Date(year, time.Month(month), day, 0, 0, 0, 0, now.Location()) }
	if year == 0 {
		year = today.Year()
		if date(year).Before(today) {
			year++
		}
	}
	switch at := date(year); {
	case at.Day() != day || int(at.Month()) != month:
		return at, errNoDay
	case at.Before(today):
		return at, fmt.Errorf("%s is past. Name a day to come", at.Format("2 Jan 2006"))
	case weekday >= 0 && int(at.Weekday()) != weekday:
		return at, fmt.Errorf("%s is a %s. Give the date alone", at.Format("2 Jan 2006"), at.Weekday())
	default:
		return at, nil
	}
}

// order sorts a date's numbers out. month is 0 unless it was named, and year if it was left out.
func order(numbers []int, named int) (year, month, day int, err error) {
	if len(numbers) == 3 && numbers[0] > 999 && named == 0 {
		return numbers[0], numbers[1], numbers[2], nil
	}
	if named > 0 && len(numbers) > 0 {
		numbers = slices.Insert(numbers, 1, named)
	}
	if len(numbers) == 3 {
		year = 2000 + numbers[2]%2000
		numbers = numbers[:2]
	}
	switch {
	case len(numbers) != 2 || slices.Contains(numbers, 0):
		return 0, 0, 0, errNoDay
	case named > 0 || numbers[0] > 12 || numbers[0] == numbers[1]:
		return year, numbers[1], numbers[0], nil
	case numbers[1] > 12:
		return year, numbers[0], numbers[1], nil
	}
	return 0, 0, 0, fmt.Errorf("it could be %d %s or %d %s. Write the month's name",
		numbers[0], time.Month(numbers[1]), numbers[1], time.Month(numbers[0]))
}
