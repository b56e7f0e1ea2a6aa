// Package loose turns orders as people write them into exact orders.
//
// It is a step before the engine. It goes by a ruleset's declared forms, by a vocabulary that
// is kept as data, and by what the seat itself knows. Only exact orders are ever stored, so
// nothing here can change an old game or its audit.
//
// A mail goes through these files in turn:
//
//	tokens.go    a piece of text becomes words, and the gaps between them
//	phrases.go   words become phrases, each with all that it could mean
//	sift.go      greetings, remarks and what is only said of other turns are set aside
//	markers.go   prepositions say what each place or thing is for
//	counts.go    "all", "the rest" and "the Herons" become numbers and names
//	clauses.go   a sentence is cut into clauses, one for each order
//	fit.go       a clause's phrases fill the slots of a form, in any order
//	choose.go    of several readings, the best that the rules allow is taken
//	read.go      drives these, and puts the mail together again
//
// Every word must be accounted for. An unknown one makes a reading doubtful, so that the player
// is asked, and a word of the game that fits no slot rules the reading out.
package loose
