package choice

import "testing"

func TestHolds(t *testing.T) {
	attack := Choice{
		Words("attack 0304 with"), SomeOf("unit", "1-Arm", "2-Inf"), Maybe("support"), Words("pay"), Number(1, 2),
	}
	for order, want := range map[string]bool{
		"attack 0304 with 1-arm pay 1":                true,
		"attack 0304 with 2-inf, 1-arm support pay 2": true,
		"attack 0304 with 1-arm, 1-arm pay 1":         false,
		"attack 0304 with pay 1":                      false,
		"attack 0304 with 1-arm pay 3":                false,
		"attack 0304 with 1-arm pay 1 support":        false,
	} {
		if attack.Holds(order) != want {
			t.Errorf("Holds(%q) is not %v", order, want)
		}
	}
	secret := Choice{Words("secret"), Any("text", `"a"`)}
	if !secret.Holds(`secret "to Metz"`) || secret.Holds("secret") {
		t.Error("an open part takes any words, but at least one")
	}
}
