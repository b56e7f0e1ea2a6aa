package config

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/sortie/sortie/pbem"
)

// A Duration is a length of time that may be written with days, such as "2d12h".
type Duration time.Duration

// Set implements a flag.
func (d *Duration) Set(text string) error {
	length, err := pbem.ParseDuration(text)
	*d = Duration(length)
	return err
}

func (d *Duration) String() string { return time.Duration(*d).String() }

// Type names the flag's value in help.
func (*Duration) Type() string { return "duration" }

// UnmarshalText implements a TOML value.
func (d *Duration) UnmarshalText(text []byte) error { return d.Set(string(text)) }

// A Rate is written like "30/1m".
type Rate pbem.Rate

// UnmarshalText implements a TOML value.
func (r *Rate) UnmarshalText(text []byte) (err error) {
	mails, span, _ := strings.Cut(string(text), "/")
	var per Duration
	r.Mails, err = strconv.Atoi(mails)
	if err != nil || r.Mails < 1 || per.Set(span) != nil || per == 0 {
		return errors.New("write a rate like 30/1m")
	}
	r.Per = time.Duration(per)
	return nil
}
