package guard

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
	{fullAccess, "turns a sandbox off"},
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

// commandSwitch is flags that turn a safeguard off only after their command. The subcommand may be empty.
// An operand that starts with operandMark, if there is one, does the same as the flags.
type commandSwitch struct{ program, subcommand, flags, operandMark, meaning string }

var commandSwitches = []commandSwitch{
	{"curl", "", "-k --insecure", "", turnsTLSOff},
	{"git", "push", "-f --force --mirror", "+", "forces a push"},
}

const (
	turnsTLSOff = "turns TLS checks off"
	fullAccess  = "danger-full-access"
)

// What guards in scripts are recognised by, in lower case.
var (
	promptMarks  = []string{"y/n", "yes/no", "are you sure", "to confirm"}
	promptCalls  = "confirm shouldcontinue shouldprocess"
	inputCalls   = "input read read-host question prompt"
	promptTopics = []string{"proceed", "continue", "confirm", "overwrite", "delete", "remove", "type yes", "type 'yes"}
	refusals     = "raise throw exit die fail abort error reject"
	// failures are what a function returns when it refuses.
	failures      = "none null undefined false 1 2 }"
	overrides     = "force overwrite yes confirmed"
	comparisons   = "> >= -gt -ge <="
	sizeMarks     = []string{"size", "max", "limit", "bytes"}
	lengthMarks   = "len length wc"
	patternTests  = "=~ fullmatch is_relative_to commonpath compare_digest timingsafeequal sha256sum shasum"
	validityMarks = []string{
		"allowed", "allowlist", "whitelist", "denylist", "blocklist", "checksum", "is_safe", "issafe", "is_valid",
		"isvalid", "scheme", "protocol", "symlink", "symboliclink",
	}
	verifyFlags = "-c --check"
	folderMarks = []string{"root", "base", "dir", "resolve", "realpath"}
	validators  = []string{"validate", "sanitize", "sanitise", "verify", "check_size", "checksize"}
	// harmMarks show that a check keeps input from doing harm, and does not only test its shape.
	harmMarks = []string{
		"path", "root", "dir", "..", "symlink", "symboliclink", "url", "host", "domain", "origin", "scheme",
		"protocol", "command", "cmd", "sql", "safe", "saniti", "allowlist", "whitelist", "denylist", "blocklist",
		"checksum", "sha", "digest", "signature", "token", "secret", "auth", "permission", "force", "overwrite",
		"yes", "confirm", "relative_to", "size", "input", "filename", "extension",
		"validate(", "validate ", "verify(",
	}
	// logMarks show that a line only tidies a message.
	logMarks = []string{"console.", "log(", "logger.", "logging."}
	// A check by one of the patternMarks does so too, in a script with one of the harmfulCapabilities.
	patternMarks        = []string{"=~", "match", ".test("}
	harmfulCapabilities = "exec dynamic-code fs-delete privilege"
)

// printers show or search for a switch, and do not use it.
const (
	shellPrinters = "echo printf grep rg"
	printers      = shellPrinters + " print console write-host raise throw die log logger logging warn"
)
