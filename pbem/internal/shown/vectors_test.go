package shown_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/sortie/sortie/pbem/internal/shown"
)

func TestVectors(t *testing.T) {
	var vectors struct {
		Words []struct {
			Text        string
			Copy        bool
			Words       shown.Words
			Fingerprint string
		}
	}
	raw, err := os.ReadFile("../../../docs/vectors.json")
	if err == nil {
		err = json.Unmarshal(raw, &vectors)
	}
	if err != nil || len(vectors.Words) == 0 {
		t.Fatal("no vectors:", err)
	}
	for _, v := range vectors.Words {
		words := shown.WordsOf(v.Text)
		if v.Copy {
			words, _ = shown.Copy(v.Text)
		}
		if !slices.Equal(words, v.Words) || words.Fingerprint() != v.Fingerprint {
			t.Errorf("%q gives %q, with the fingerprint %s", v.Text, words, words.Fingerprint())
		}
	}
}
