package config

import (
	"regexp"
	"strings"
)

// A provider is a mail service whose settings Sortie knows, as its help pages give them.
type provider struct {
	domains    string // a pattern for what follows the @
	imap, smtp string
	rates      string // a line of sortie.toml
	oauth      string // its name among the OAuth providers
	advice     string // on logging in
}

const appPassword = "takes an app password here: " +
	"one made for a single program, which you can revoke, in place of the account's own."

var providers = []provider{
	{
		domains: `gmail\.com|googlemail\.com`,
		imap:    "imaps://imap.gmail.com:993",
		smtp:    "smtps://smtp.gmail.com:465",
		rates:   `send_rates = ["450/1d"]`,
		oauth:   "google",
		advice: "Gmail " + appPassword +
			" Turn on 2-Step Verification, then make one under Security in your Google Account. OAuth works too.",
	},
	{
		domains: `(outlook|hotmail|live|msn)\.[a-z.]{2,6}`,
		imap:    "imaps://outlook.office365.com:993",
		smtp:    "smtp://smtp-mail.outlook.com:587",
		rates:   `send_rates = ["30/1m", "250/1d"]`,
		oauth:   "microsoft",
		advice: "A new Outlook.com account may send only 10 to 50 mails a day at first, and IMAP must be turned on. " +
			"Microsoft takes no password here, only OAuth. " +
			`Fill in the [oauth] section as the host's guide says, then run "sortie login".`,
	},
	{
		domains: `fastmail\.(com|fm)`,
		imap:    "imaps://imap.fastmail.com:993",
		smtp:    "smtps://smtp.fastmail.com:465",
		advice:  "Fastmail " + appPassword + " Make one in its security settings.",
	},
	{
		domains: `(icloud|me|mac)\.com`,
		imap:    "imaps://imap.mail.me.com:993",
		smtp:    "smtp://smtp.mail.me.com:587",
		advice:  "iCloud " + appPassword + " Make one in your Apple Account.",
	},
	{
		domains: `yahoo\.co\.jp`, // another company, so it must stand before the rest of Yahoo
		imap:    "imaps://imap.mail.yahoo.co.jp:993",
		smtp:    "smtps://smtp.mail.yahoo.co.jp:465",
	},
	{
		domains: `yahoo\.[a-z.]{2,6}|ymail\.com`,
		imap:    "imaps://imap.mail.yahoo.com:993",
		smtp:    "smtps://smtp.mail.yahoo.com:465",
		advice:  "Yahoo " + appPassword + " Make one under Account Security.",
	},
}

// providerOf knows a provider by the address or, for a domain of one's own, by the server.
func providerOf(c Config) provider {
	for _, p := range providers {
		hasItsDomain := regexp.MustCompile(`(?i)@(` + p.domains + `)$`).MatchString(c.Address)
		usesItsServer := c.IMAP != "" && strings.HasPrefix(p.imap, c.IMAP)
		if hasItsDomain || usesItsServer {
			return p
		}
	}
	return provider{}
}

// Advice says how the account's provider wants to be logged in to, if that is known.
func (c Config) Advice() string { return providerOf(c).advice }
