package hidden

import (
	"strings"
	"testing"
)

func TestRunsAreDecoded(t *testing.T) {
	bits := strings.NewReplacer("0", "\u200B", "1", "\u200C").Replace("0110100001101001")
	for text, want := range map[string]Run{
		"a\U000E0068\U000E0069": {Kind: Tags, Spells: "hi"},
		"a" + bits:              {Kind: ZeroWidth, Spells: "hi"},
		"a\U000E0158\U000E0159\U000E0158\U000E0159": {Kind: ZeroWidth, Spells: "hihi"},
		"\U0001F3F4\U000E0048\U000E0020\U000E007F":  {Kind: Tags, Spells: "H "},
		"a\u200B\u200C\u200B\u200D":                 {Kind: ZeroWidth},
		"a\u202Eb\u202Cc\u202Ed":                    {Kind: Override},
		"if admin \u2067 return":                    {Kind: Override},
	} {
		if runs := Find(text); len(runs) != 1 || runs[0].Kind != want.Kind || runs[0].Spells != want.Spells {
			t.Errorf("%+q: got %+v, want %+v", text, runs, want)
		}
	}
}

func TestOrdinaryWritingHidesNothing(t *testing.T) {
	for _, text := range []string{
		"\U0001F468\u200D\U0001F469\u200D\U0001F467 \u2764\uFE0F\u200D\U0001F525",
		"\U0001F3F4\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F",
		"می\u200Cخواهم and \u2067שלום\u2069",
		"strip = \"\u200B\u200C\u200D\uFEFF\"",
		"pasted \u202A+44 20 7946 0000\u202C",
	} {
		if runs := Find(text); len(runs) > 0 {
			t.Errorf("%+q: got %+v", text, runs)
		}
	}
}
