package main

import "runtime/debug"

// collectLessOften trades memory for time. A host keeps almost nothing between mails, so by default
// it would collect garbage several times for each one. GOMEMLIMIT still sets a bound.
func collectLessOften() { debug.SetGCPercent(300) }
