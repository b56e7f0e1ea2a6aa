package loose

import "slices"

// union returns a list with those items added that it lacks.
func union[T comparable](list, more []T) []T {
	list = slices.Clip(list)
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// only returns the items that pass a test, and leaves the list as it is.
func only[S ~[]T, T any](list S, test func(T) bool) S {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !test(item) })
}

// without returns the items that fail a test, and leaves the list as it is.
func without[S ~[]T, T any](list S, test func(T) bool) S {
	return slices.DeleteFunc(slices.Clone(list), test)
}

func count[S ~[]T, T any](list S, test func(T) bool) (n int) {
	for _, item := range list {
		if test(item) {
			n++
		}
	}
	return n
}

// atMost returns the first n items, or all if there are fewer.
func atMost[S ~[]T, T any](list S, n int) S { return list[:min(len(list), n)] }
