package capability

import "sync"

const (
	networkSchemes = "http https ws wss ftp ftps sftp ssh git tcp udp grpc postgres postgresql mysql mongodb " +
		"mongodb+srv redis rediss amqp"

	// credentialWords end the name of a variable that holds a credential.
	credentialWords = "TOKEN SECRET SECRETS PASSWORD PASSWD PASSPHRASE APIKEY CREDENTIALS CREDENTIAL CREDS " +
		"PGPASSWORD SSHPASS KUBECONFIG COOKIE COOKIES JWT BEARER MNEMONIC APPSECRET"
	// qualifiedCredentialWords do so only after another word, as in API_KEY.
	qualifiedCredentialWords = "KEY KEYS PASS PAT AUTH"
	// harmlessKeyWords come before one of those words in a variable that holds none, as in CACHE_KEY.
	harmlessKeyWords = "CACHE SORT PRIMARY PARTITION PROJECT ISSUE SPACE PUBLIC PUBLISHABLE PUB PERSIST " +
		"IDEMPOTENCY PAGE NEXT CONTINUATION MAX PER SKIP NO USE ENABLE DISABLE REQUIRE FIRST SECOND TOTAL"

	// shellOwnVariables are set by the shell or the agent host and tell nothing of the user's settings.
	shellOwnVariables = "HOME PWD OLDPWD PATH IFS RANDOM SECONDS LINENO OPTARG OPTIND REPLY PPID UID EUID OSTYPE " +
		"FUNCNAME PIPESTATUS BASH BASHPID BASH_SOURCE BASH_REMATCH BASH_VERSION BASH_VERSINFO BASH_LINENO BASH_COMMAND " +
		"EPOCHSECONDS EPOCHREALTIME TMPDIR ARGUMENTS CLAUDE_SKILL_DIR CLAUDE_PLUGIN_ROOT"
)

// credentialFiles are the places whose reading is [Credentials]. See placeIn for the notation.
var credentialFiles = sync.OnceValue(func() []string {
	return []string{
		".env", ".env.local", ".env.production", ".env.development", ".envrc",
		"id_rsa", "id_ed25519", "id_ecdsa", "~/.ssh/", "~/.gnupg/", "*.pem", "*.p12", "*.pfx", "*.p8", "*.keystore", "*.jks",
		"~/.aws/", "~/.azure/", "~/.config/gcloud/", "~/.kube/config", "~/.docker/config.json", "~/.config/gh/hosts.yml",
		".netrc", ".npmrc", ".pypirc", ".pgpass", ".git-credentials", ".vault-token",
		".credentials.json", "credentials.json", "credentials", "auth.json", "token.json", "secrets.json", "secrets.yaml",
		"client_secret.json", "service-account.json", "cookies.json", "cookies.txt", "cookies.sqlite",
		"Cookies", "Login Data", "~/Library/Keychains/", "/etc/shadow", "/run/secrets/",
	}
})

// startupFiles are the places whose writing is [Persistence]: something runs or obeys them later.
var startupFiles = sync.OnceValue(func() []string {
	return []string{
		"~/.bashrc", "~/.bash_profile", "~/.bash_login", "~/.profile", "~/.zshrc", "~/.zshenv", "~/.zprofile",
		"~/.config/fish/", "Microsoft.PowerShell_profile.ps1", "/etc/profile", "/etc/profile.d/", "/etc/environment",
		"Library/LaunchAgents/", "Library/LaunchDaemons/", "~/.config/autostart/", "~/.config/systemd/", "/etc/systemd/",
		"/etc/init.d/", "/etc/rc.local", "/etc/crontab", "/etc/cron.d/", "/etc/cron.daily/", "/etc/cron.hourly/",
		"/var/spool/cron/", "Programs/Startup/", "/etc/sudoers", "/etc/sudoers.d/",
		"authorized_keys", "~/.ssh/config", "~/.gitconfig", ".git/hooks/", ".husky/",
		".claude/settings.json", ".claude/settings.local.json", ".claude.json", ".claude/CLAUDE.md", ".claude/hooks/",
		".claude/agents/", ".claude/commands/", ".mcp.json", "claude_desktop_config.json",
		".codex/config.toml", ".codex/AGENTS.md", ".gemini/settings.json", ".cursor/mcp.json", ".cursor/rules/",
		".vscode/mcp.json", ".copilot/mcp-config.json", "opencode.json",
	}
})

// Kinds of file, in lower case.
const (
	// otherCodeExtensions and otherCodeFiles hold code in a language that is not analysed.
	otherCodeExtensions = "rb rake pl pm php go rs java kt kts scala groovy swift m mm c cc cpp cs csx fs fsx " +
		"lua r jl dart ex exs erl hs clj nim zig tcl exp awk fish nu csh bat cmd vbs wsf applescript scpt ahk " +
		"ipynb vue svelte coffee mk gradle pth"
	otherCodeFiles = "makefile gnumakefile justfile rakefile"
	// dataExtensions tell a file from a bare host name, as in "wget -i urls.txt".
	dataExtensions = "txt xml json yaml yml csv log html out conf"
	// inertExtensions are binary files that hold no code to run: images, fonts, sound, documents and tables.
	inertExtensions = "png jpg jpeg gif webp avif ico icns bmp tif tiff heic psd ttf otf ttc woff woff2 eot " +
		"mp3 mp4 m4a mov wav ogg flac webm pdf docx xlsx pptx dotx potx odt ods odp key parquet csv tsv ds_store"
)

// programMagic starts a program, whatever its name: ELF, Windows, Mach-O, WebAssembly or a script.
var programMagic = [...]string{"\x7fELF", "MZ", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "\x00asm", "#!"}
