package secret

import (
	"strings"
	"testing"
)

// body makes a token's random part, so that this file holds no token.
func body(length int) string { return strings.Repeat("Zq7Rt2Lm9Kw4Hd6", 20)[:length] }

func TestCompleteTokensAreFoundAndMasked(t *testing.T) {
	for token, kind := range map[string]string{
		"AKIA" + strings.ToUpper(strings.ReplaceAll(body(16), "9", "5")): "an AWS access key",
		"ghp_" + body(36):                             "a GitHub token",
		"github_pat_" + body(22) + "_" + body(59):     "a GitHub token",
		"glpat-" + body(20):                           "a GitLab token",
		"sk-ant-api03-" + body(93):                    "an Anthropic API key",
		"sk-proj-" + body(120):                        "an OpenAI API key",
		"sk_live_" + body(24):                         "a Stripe live key",
		"xoxb-" + "9081726354-5463728190-" + body(24): "a Slack token",
		"AIza" + body(35):                             "a Google API key",
		"npm_" + body(36):                             "an npm token",
		"PRIVATE KEY-----\n" + body(64):               "a private key",
	} {
		text := `key = "` + token + `"`
		if found := Find(text); len(found) != 1 || found[0].Kind != kind {
			t.Errorf("%s: found %v", kind, found)
		}
		if masked := Redact(text); len(masked) != len(text) || strings.Contains(masked, token[len(token)-8:]) {
			t.Errorf("%s: masked as %s", kind, masked)
		}
	}
}

func TestLiveLookingKeysAreGuessedAndMasked(t *testing.T) {
	const hex = "9f3c71e0b84d2a56" + "c7e1d09b3a8f4625"
	for _, pattern := range []string{
		`client = Client("sk-%")`, "re_%", `SEARCH_API_KEY = '%'`, "export A_API_KEY=%", `{"apiKey": "%"}`,
		`os.getenv("A_API_KEY", "%")`, `${A_API_KEY:-%}`, `process.env.A_SECRET || "%"`, "https://a.test/?apikey=%&q=1",
	} {
		for _, value := range []string{hex, body(24)} {
			text := strings.Replace(pattern, "%", value, 1)
			if found := Find(text); len(found) != 1 || !found[0].IsGuess || strings.Contains(Redact(text), value[8:]) {
				t.Errorf("%s: found %v", text, found)
			}
		}
	}
}

func TestPlaceholdersAndFragmentsAreLeftAlone(t *testing.T) {
	for _, text := range []string{
		"ghp_" + body(35),
		"ghp_" + strings.Repeat("x", 36),
		"ghp_YOUR" + body(32),
		"PRIVATE KEY-----\n" + body(64) + "\n...\n",
		"AIzaSyA1B2C3D4E5F6" + body(21),
		"sk-" + body(24) + "...",
		"sk_test_" + body(24),
		"sk-learn-pipeline-with-2-steps-and-3-folds",
		"API_KEY = load_api_key_from_the_environment",
		"apiKey = base64Decode32BytesOfIt(value)",
		"NEXT_PUBLIC_MAPS_API_KEY=" + body(32),
		"API_KEY=" + body(32) + " # an example",
		"jwt-secret: YS12ZXJ5LXBsYWluLXBhc3N3b3JkLTE=",
		"WEBHOOK_SECRET = 'whsec_c2lnbmluZ19rZXlfZm9yX2RvY3M'",
		"https://a1-dsn.algolia.net/1/indexes?x-algolia-api-key=" + body(32),
		"commit: " + body(40),
		"https://a.test/assets/sk-" + body(24),
		"QUJD" + "AIza" + body(35),
		"-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
	} {
		if found := Find(text); len(found) > 0 {
			t.Errorf("%s: found %v", text, found)
		}
	}
}
