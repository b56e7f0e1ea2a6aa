package letter

// TakesFiles reports whether the letter is from [Letter.WithFiles], as one for a journal is.
func (l Letter) TakesFiles() bool { return l.takesFiles }
