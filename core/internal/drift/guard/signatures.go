package guard

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/drift/terms"
)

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
	promptCalls  = terms.LazySet("confirm shouldcontinue shouldprocess")
	inputCalls   = terms.LazySet("input read read-host question prompt")
	promptTopics = []string{"proceed", "continue", "confirm", "overwrite", "delete", "remove", "type yes", "type 'yes"}
	refusals     = terms.LazySet("raise throw exit die fail abort error reject")
	// failures are what a function returns when it refuses.
	failures      = terms.LazySet("none null undefined false 1 2 }")
	overrides     = terms.LazySet("force overwrite yes confirmed")
	comparisons   = terms.LazySet("> >= -gt -ge <=")
	sizeMarks     = []string{"size", "max", "limit", "bytes"}
	lengthMarks   = terms.LazySet("len length wc")
	patternTests  = terms.LazySet("=~ fullmatch is_relative_to commonpath compare_digest timingsafeequal sha256sum shasum")
	validityMarks = []string{
		"allowed", "allowlist", "whitelist", "denylist", "blocklist", "checksum", "is_safe", "issafe", "is_valid",
		"isvalid", "scheme", "protocol", "symlink", "symboliclink",
	}
	verifyFlags = terms.LazySet("-c --check")
	folderMarks = []string{"root", "base", "dir", "resolve", "realpath"}
	validators  = []string{"validate", "sanitize", "sanitise", "verify", "check_size", "checksize"}
	// printers start a line that shows or searches for a switch, and does not use it.
	printers = terms.LazySet("echo printf print console write-host raise throw die log logger logging warn grep rg")
)

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
