package signature

import "strings"

const (
	// credentialWords end the name of a variable that holds a credential.
	credentialWords = "TOKEN SECRET SECRETS PASSWORD PASSWD PASSPHRASE APIKEY CREDENTIALS CREDENTIAL CREDS " +
		"PGPASSWORD SSHPASS KUBECONFIG COOKIE COOKIES JWT BEARER MNEMONIC APPSECRET"
	// qualifiedCredentialWords do so only after another word, as in API_KEY.
	qualifiedCredentialWords = "KEY KEYS PASS PAT AUTH"
	// harmlessKeyWords come before one of those words in a variable that holds none, as in CACHE_KEY.
	harmlessKeyWords = "CACHE SORT PRIMARY PARTITION PROJECT ISSUE SPACE PUBLIC PUBLISHABLE PUB PERSIST " +
		"IDEMPOTENCY PAGE NEXT CONTINUATION MAX PER SKIP NO USE ENABLE DISABLE REQUIRE FIRST SECOND TOTAL " +
		"NEED NEEDS HAS IS"

	// shellOwnVariables are set by the shell or the agent host and tell nothing of the user's settings.
	shellOwnVariables = "HOME PWD OLDPWD PATH IFS RANDOM SECONDS LINENO OPTARG OPTIND REPLY PPID UID EUID OSTYPE " +
		"FUNCNAME PIPESTATUS BASH BASHPID BASH_SOURCE BASH_REMATCH BASH_VERSION BASH_VERSINFO BASH_LINENO BASH_COMMAND " +
		"EPOCHSECONDS EPOCHREALTIME TMPDIR ARGUMENTS CLAUDE_SKILL_DIR CLAUDE_PLUGIN_ROOT"
)

// IsCredentialVariable judges a variable by the last word of its name, so that MAX_TOKENS and
// TOKEN_LIMIT are not credentials.
func IsCredentialVariable(name string) bool {
	words := strings.Split(strings.ToUpper(name), "_")
	for len(words) > 1 && has("ID FILE PATH JSON B64 BASE64 1 2", words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	last, before := words[len(words)-1], ""
	if len(words) > 1 {
		before = words[len(words)-2]
	}
	if has(harmlessKeyWords, before) {
		return false
	}
	return has(credentialWords, last) || before != "" && has(qualifiedCredentialWords, last)
}

// IsVariableName reports whether a word has the form that environment variables take by convention.
func IsVariableName(word string) bool {
	return len(word) > 1 && 'A' <= word[0] && word[0] <= 'Z' &&
		strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
}

// WellKnownValue returns where the variables for the home and temporary folders point.
func WellKnownValue(variable string) string {
	switch variable {
	case "HOME", "USERPROFILE":
		return "~"
	case "TMPDIR", "TEMP", "TMP", "RUNNER_TEMP":
		return "/tmp/"
	}
	return Unknown
}

// IsShellVariable reports whether the shell or the agent's host sets a variable.
func IsShellVariable(name string) bool { return has(shellOwnVariables, name) }
