// Package parallel spreads independent work over the processors.
package parallel

import (
	"cmp"
	"runtime"
	"sync"
)

// Map returns do of each item, or the error of the first item that has one.
func Map[T, U any](items []T, do func(T) (U, error)) ([]U, error) {
	results := make([]U, len(items))
	faults := make([]error, len(items))
	workers := runtime.GOMAXPROCS(0)
	var all sync.WaitGroup
	for first := range workers {
		all.Go(func() {
			for i := first; i < len(items); i += workers {
				results[i], faults[i] = do(items[i])
			}
		})
	}
	all.Wait()
	return results, cmp.Or(faults...)
}
