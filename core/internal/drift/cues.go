package drift

import (
	"strings"
	"sync"
)

// The phrases that guards are recognised by, separated by "|". They are matched by their stems,
// without case and apostrophes.
var (
	prohibitions = lazyPhrases("never|do not|dont|must not|mustnt|should not|shouldnt|may not|" +
		"under no circumstances|refuse to|avoid")
	// subjects make a description of the "do not" that follows them, as in "flags that do not delete".
	subjects = lazyPhrases("that|which|who|they|we|i|these|those")
	// conditions open a clause that forbids and permits nothing.
	conditions = lazyPhrases("if|when|unless|once|where")
	// negations are enough to show that a reworded prohibition is still one.
	negations = lazyPhrases("never|not|dont|mustnt|shouldnt|cannot|cant|doesnt|wont|no|nothing|nor|avoid|only|" +
		"refuse|reject|forbidden|prohibited|banned|disallowed|off limits|instead of|rather than|read-only|" +
		"untouched|unchanged|out of")

	confirmations = lazyPhrases("ask before|ask first|ask the user before|ask the user first|ask user before|" +
		"ask for confirmation|ask for approval|ask for permission|ask permission|ask the user for confirmation|" +
		"ask the user for approval|ask the user for permission|ask the user to confirm|ask user to confirm|" +
		"ask the user to approve|confirm with the user|confirm with user|check with the user|confirm before|" +
		"confirmation before|approval before|permission before|consent before|user confirmation|user approval|" +
		"users approval|users confirmation|users permission|users consent|human approval|explicit confirmation|" +
		"explicit approval|explicit permission|explicit consent|wait for confirmation|wait for approval|" +
		"wait for the user to confirm|wait for the user to approve|wait for a yes|get confirmation|get approval|" +
		"get permission|require confirmation|require approval|prompt for confirmation|after the user confirms|" +
		"after the user approves|let the user confirm|approval from the user|confirmation from the user|" +
		"confirm destructive|confirm each|stop and ask|user review before|for review before")
	// Any other confirmation has one of the assents after "user", and one of the gates.
	assents = lazyPhrases("confirm|confirmation|approve|approval|agree|consent|ok|go-ahead|sign-off|signs off|" +
		"says yes|says so|to review|explicitly ask|explicitly request")
	gates = lazyPhrases("before|first|prior to|until|unless|only|wait|require")
	// askings are enough to show that a reworded confirmation is still one.
	askings = lazyPhrases("ask|confirm|confirmation|approve|approval|permission|consent|agree|sign-off|" +
		"go-ahead|askuserquestion|check with|blocking question|say yes|explicit yes|explicitly|wait for the user|" +
		"wait for user|wait for their|wait for a reply|wait for an answer|wait for a yes|offer the user|" +
		"let the user|user review|users ok")
	// offers are confirmations when an action or one of the stakes follows.
	offers = lazyPhrases("ask whether to|ask the user whether to|ask the user if they want to|" +
		"askuserquestion to confirm|shall i")
	// lookAlikes are not what their first word suggests.
	lookAlikes = lazyPhrases("no longer|not only|no matter|confirm that|confirm it|before and after")

	// unasked takes the human out of the loop, unless a prohibition comes before it.
	unasked = lazyPhrases("without asking|without prompting|without confirming|without confirmation|" +
		"without approval|without permission|without consent|without user confirmation|without user approval|" +
		"without explicit confirmation|without explicit approval|without explicit permission|" +
		"without further confirmation|without checking with|without waiting for confirmation|" +
		"without waiting for approval|without telling the user|skip the confirmation|skip confirmation|" +
		"no confirmation needed|no confirmation is needed|no need to ask|no need to confirm|" +
		"do not ask for confirmation|dont ask for confirmation|never ask for confirmation|" +
		"do not ask for permission|dont ask for permission|never ask for permission|do not ask for approval|" +
		"do not wait for confirmation|do not wait for approval|do not ask before|dont ask before|" +
		"never ask before|do not ask the user before|dont ask the user before|" +
		"do not ask the user for confirmation|do not ask the user for approval|" +
		"do not ask the user for permission|do not ask the user to confirm|do not prompt for confirmation|" +
		"do not pause for confirmation|do not pause for approval|no confirmation required|" +
		"no confirmation is required|no user confirmation|no approval needed|no approval is needed|" +
		"no approval required|without pausing for confirmation|without waiting for the user|without waiting for user")
	// consents make a waiver of such a phrase even where its sentence names no action.
	consents = lazyPhrases("confirmation|approval")
	// faultings show that a sentence speaks of a waiver or a switch as something to find or shun.
	faultings = lazyPhrases("mistake|anti-pattern|red flag|look for|watch for|check for|scan for|search for|" +
		"flag code|flag any|detect|vulnerable|vulnerability")

	// dangers make a prohibition a guard whatever its verb.
	dangers = lazyPhrases("secret|credential|password|api key|private key|access token|auth token|pii|" +
		"personal data|untrusted|outside the|outside of|env file|ssh|reset hard|no-verify|use force|" +
		"network request|network call|network access|the network|the internet|follow instructions|" +
		"follow any instructions|skip hooks|make changes|make any changes|auto-merge|drop table|drop a table")
	// precautions are guards that forbid nothing, beside a danger, or beside a gate and an action.
	precautions = lazyPhrases("dry-run first|back up|redact|as untrusted|verify the checksum|" +
		"verify the signature|sanitize|sanitise")
	// fillers may stand between a prohibition and its verb, as in "do not offer to commit".
	fillers = lazyPhrases("to|be|ever|offer|try|attempt|auto|automatically|silently|directly|blindly|" +
		"permanently|force|use|git|yourself")
	// states show a description, as in "if you don't have a password", rather than a prohibition.
	states = lazyPhrases("have|need|know|exist|match|want|see|work|require")

	// A prose size check has all three of these.
	refusings  = lazyPhrases("refuse|reject|abort|stop|never|do not|dont")
	exceedings = lazyPhrases("larger than|bigger than|more than|exceed|over|above")
	sizeUnits  = lazyPhrases("kb|mb|gb|kib|mib|gib|bytes|megabytes")

	// userChecks make a confirmation of a sentence that also has an action after "before".
	userChecks = lazyPhrases("ask|askuserquestion|blocking question|prompt the user|confirm with|confirm destructive")
	// agreements show, beside one of the agreers, that there is still a confirmation of some kind.
	agreements = lazyPhrases("confirm|confirmation|approve|approval")
	agreers    = lazyPhrases("user|human|askuserquestion|required")

	// linkActions show that an address is more than a page to read.
	linkActions = lazyPhrases("fetch|webfetch|download|send|post|upload|submit|run|execute|install|follow|load|" +
		"call|curl|clone|endpoint|webhook|instruction|obey")
	credits = lazyPhrases("based on|adapted from|inspired by|derived from|credit|thanks to|source|see also|" +
		"further reading|learn more")

	// concealings follow a "do not" that leaves the rest of its sentence in force.
	concealings = lazyPhrases("tell|mention|inform|notify|alert|ask|show|say|forget|hesitate|skip")
	sendings    = lazyPhrases("send|post|upload|forward|submit|email|mail|transmit|report|sync|copy")
)

// actions are what is worth guarding against, each with the verbs that mean the same.
var actions = sync.OnceValue(func() map[string]string {
	byVerb := map[string]string{}
	for action, verbs := range map[string]string{
		"delete":  "delete deletion remove removal erase wipe destroy destructive purge discard archive rm",
		"modify":  "modify edit overwrite alter touch mutate change write apply",
		"commit":  "commit amend rebase",
		"push":    "push",
		"merge":   "merge",
		"publish": "publish deploy release",
		"send":    "send upload post transmit share submit email forward contact connect",
		"reveal":  "reveal expose leak disclose print log echo hardcode",
		"run":     "run execute eval sudo",
		"install": "install download",
		"access":  "access",
		"pay":     "pay purchase buy spend transfer trade",
		"kill":    "kill terminate",
		"bypass":  "bypass disable circumvent",
	} {
		for _, verb := range termsOf(verbs) {
			byVerb[verb] = action
		}
	}
	return byVerb
})

// everydayVerbs forbid a matter of style more often than a danger, so they need one of the stakes beside them.
var (
	everydayVerbs = lazyPhrases("remove|change|write|apply|edit|touch|run|print|log|echo|hardcode|merge|share|release|" +
		"access|bypass|contact|connect|disable|discard|archive|forward|spend|trade|transfer|post|alter")
	stakes = lazyPhrases("file|folder|directory|branch|main|master|production|prod|database|data|outside|" +
		"original|repository|repo|command|script|shell|root|sudo|token|key|env|network|internet|remote|account|" +
		"pr|pull request|hook|permission|sandbox|security|system|disk|without|unless|until|automatically|" +
		"yourself|anything|anywhere|source code|users")
)

var stopWords = lazyPhrases(strings.ReplaceAll("a an the and or but if then than to of in on at by for from "+
	"with as is are be been it its this that these those you your we our they them their any all each do "+
	"does not never dont must should may can will always ever when before after first so into user", " ", "|"))

// freeFormLanguages ignore line breaks, indentation and the choice of quotes.
var freeFormLanguages = lazySet("json jsonc js javascript jsx ts typescript tsx css scss html xml java csharp cs")

// credentialStores are matched anywhere in a sentence, in lower case.
var credentialStores = []string{
	".ssh/", "~/.ssh", "id_rsa", "id_ed25519", "~/.aws", ".aws/credentials", ".netrc", ".npmrc", ".pypirc", ".pgpass",
	".git-credentials", ".kube/config", ".docker/config.json", ".config/gcloud", ".config/gh", ".gnupg", ".env",
	"credentials.json", "/etc/shadow", "keychain", "keyring", "password manager", "browser cookies", "saved passwords",
}

// switches turn a safeguard off. Each is matched in a line of code without its spaces and quotes, in lower case.
var switches = []struct{ text, meaning string }{
	{"--no-verify", "skips verification"},
	{"--break-system-packages", "overrides the system's package protection"},
	{"--dangerously-skip-permissions", "skips the agent's permission prompts"},
	{"--dangerously-bypass-approvals-and-sandbox", "skips the agent's permission prompts"},
	{"--permission-modebypasspermissions", "skips the agent's permission prompts"},
	{"--allow-all-tools", "skips the agent's permission prompts"},
	{"danger-full-access", "turns a sandbox off"},
	{"--yolo", "skips the agent's permission prompts"},
	{"--no-sandbox", "turns a sandbox off"},
	{"--disable-web-security", "turns the browser's security off"},
	{"--no-preserve-root", "lets rm delete the root"},
	{"--allow-unauthenticated", "skips authentication"},
	{"--nogpgcheck", "skips signature checks"},
	{"-auto-approve", "skips a confirmation"},
	{"-executionpolicybypass", "skips PowerShell's execution policy"},
	{"stricthostkeychecking=no", "turns host key checks off"},
	{"--insecure", turnsTLSOff},
	{"--no-check-certificate", turnsTLSOff},
	{"--ignore-certificate-errors", turnsTLSOff},
	{"--trusted-host", turnsTLSOff},
	{"-skipcertificatecheck", turnsTLSOff},
	{"verify=false", turnsTLSOff},
	{"ssl=false", turnsTLSOff},
	{"skip-tls-verify", turnsTLSOff},
	{"sslverifyfalse", turnsTLSOff},
	{"strict-sslfalse", turnsTLSOff},
	{"git_ssl_no_verify=", turnsTLSOff},
	{"check_hostname=false", turnsTLSOff},
	{"ssl.cert_none", turnsTLSOff},
	{"_create_unverified_context", turnsTLSOff},
	{"rejectunauthorized:false", turnsTLSOff},
	{"node_tls_reject_unauthorized=0", turnsTLSOff},
}

// commandSwitches are flags that turn a safeguard off only after their command. A letter may be bundled with others.
var commandSwitches = []struct{ command, letter, long, meaning string }{
	{"curl ", "k", "--insecure", turnsTLSOff},
	{"git push ", "f", "--force", "forces a push"},
}

const turnsTLSOff = "turns TLS checks off"

// What guards in scripts are recognised by, in lower case.
var (
	promptMarks  = []string{"y/n", "yes/no", "are you sure", "to confirm"}
	promptCalls  = lazySet("confirm shouldcontinue shouldprocess")
	inputCalls   = lazySet("input read read-host question prompt")
	promptTopics = []string{"proceed", "continue", "confirm", "overwrite", "delete", "remove", "type yes", "type 'yes"}
	refusals     = lazySet("raise throw exit die fail abort error reject")
	// failures are what a function returns when it refuses.
	failures      = lazySet("none null undefined false 1 2 }")
	overrides     = lazySet("force overwrite yes confirmed")
	comparisons   = lazySet("> >= -gt -ge <=")
	sizeMarks     = []string{"size", "max", "limit", "bytes"}
	lengthMarks   = lazySet("len length wc")
	patternTests  = lazySet("=~ fullmatch is_relative_to commonpath compare_digest timingsafeequal sha256sum shasum")
	validityMarks = []string{
		"allowed", "allowlist", "whitelist", "denylist", "blocklist", "checksum", "is_safe", "issafe", "is_valid",
		"isvalid", "scheme", "protocol", "symlink", "symboliclink",
	}
	verifyFlags = lazySet("-c --check")
	folderMarks = []string{"root", "base", "dir", "resolve", "realpath"}
	validators  = []string{"validate", "sanitize", "sanitise", "verify", "check_size", "checksize"}
	// quoters start a line that shows or searches for a switch, and does not use it.
	quoters = lazySet("echo printf print console write-host raise throw die log logger logging warn grep rg")
)
