package millennium

import (
	"fmt"
	"slices"
)

// A priceItem is a line of the Reinforcements/Replacements table. "Brigade" stands for
// any unit smaller than a division.
type priceItem string

const (
	airUnit      priceItem = "air-unit"
	weaponItem   priceItem = "special-weapon"
	airDefense   priceItem = "air-defense"
	headquarters priceItem = "headquarters"
	navalUnit    priceItem = "naval-unit"
	airMove      priceItem = "air-move"
)

var landItems = []priceItem{
	"mechanized-corps",
	"mechanized-division",
	"mechanized-brigade",
	"corps",
	"division",
	"brigade",
	headquarters,
}

func (w *priceItem) UnmarshalText(text []byte) error {
	return oneOf(w, text, append([]priceItem{airUnit, weaponItem, airDefense, navalUnit, airMove}, landItems...))
}

func (w priceItem) land() bool { return slices.Contains(landItems, w) }

func (c *config) priceList(nato bool) map[priceItem][]float64 {
	if nato {
		return c.Prices.NATO
	}
	return c.Prices.NonNATO
}

func priceKey(w priceItem, nato bool) string {
	if nato {
		return fmt.Sprint("prices.nato.", w)
	}
	return fmt.Sprint("prices.non-nato.", w)
}

// price returns what one of an item costs the seat this turn, if it is for sale.
func (v view) price(w priceItem, nato, replacement bool) (price float64, ok bool) {
	prices := v.config.priceList(nato)[w]
	if replacement && len(prices) > 0 {
		prices = prices[1:]
	}
	if len(prices) == 0 {
		return 0, false
	}
	price = prices[0]
	if w.land() || w == airUnit || w == navalUnit {
		// A rally stops at a price of 1, but never raises a half to it.
		price = max(price+float64(v.own().Surcharge), min(price, 1))
	}
	return price, true
}

// mostPayable returns the most that the seat can pay before the index runs off its track.
func (o openState) mostPayable(s seat) int {
	if s == o.config.First {
		return o.Index - o.config.lowestIndex
	}
	return o.config.highestIndex - o.Index
}
