package millennium

import (
	"fmt"
	"slices"
)

// A ware is a line of the Reinforcements/Replacements table. "Brigade" stands for
// any unit smaller than a division.
type ware string

const (
	airUnit      ware = "air-unit"
	weaponWare   ware = "special-weapon"
	airDefense   ware = "air-defense"
	headquarters ware = "headquarters"
	navalUnit    ware = "naval-unit"
	airMove      ware = "air-move"
)

var landWares = []ware{
	"mechanized-corps",
	"mechanized-division",
	"mechanized-brigade",
	"corps",
	"division",
	"brigade",
	headquarters,
}

func (w *ware) UnmarshalText(text []byte) error {
	return oneOf(w, text, append([]ware{airUnit, weaponWare, airDefense, navalUnit, airMove}, landWares...))
}

func (w ware) land() bool { return slices.Contains(landWares, w) }

func (c *config) priceList(nato bool) map[ware][]float64 {
	if nato {
		return c.Prices.NATO
	}
	return c.Prices.NonNATO
}

func priceKey(w ware, nato bool) string {
	if nato {
		return fmt.Sprint("prices.nato.", w)
	}
	return fmt.Sprint("prices.non-nato.", w)
}

// price returns what one of a ware costs the seat this turn, if it is for sale.
func (v view) price(w ware, nato, replacement bool) (price float64, ok bool) {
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

// purse returns the most that the seat can pay before the index runs off its track.
func (b board) purse(s seat) int {
	if s == b.config.First {
		return b.Index - b.config.lowestIndex
	}
	return b.config.highestIndex - b.Index
}
