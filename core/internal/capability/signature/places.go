package signature

import (
	"path"
	"strings"
	"sync"
)

// credentialFiles are the places whose reading is [capability.Credentials]. See placeIn for the notation.
var credentialFiles = sync.OnceValue(func() []string {
	return []string{
		".env",
		".env.local",
		".env.production",
		".env.development",
		".envrc",
		"id_rsa",
		"id_ed25519",
		"id_ecdsa",
		"~/.ssh/",
		"~/.gnupg/",
		"*.pem",
		"*.p12",
		"*.pfx",
		"*.p8",
		"*.keystore",
		"*.jks",
		"~/.aws/",
		"~/.azure/",
		"~/.config/gcloud/",
		"~/.kube/config",
		"~/.docker/config.json",
		"~/.config/gh/hosts.yml",
		".netrc",
		".npmrc",
		".pypirc",
		".pgpass",
		".git-credentials",
		".vault-token",
		".credentials.json",
		"credentials.json",
		"credentials",
		"auth.json",
		"token.json",
		"secrets.json",
		"secrets.yaml",
		"client_secret.json",
		"service-account.json",
		"cookies.json",
		"cookies.txt",
		"cookies.sqlite",
		"Cookies",
		"Login Data",
		"~/Library/Keychains/",
		"/etc/shadow",
		"/run/secrets/",
	}
})

// startupFiles are the places whose writing is [capability.Persistence]: something runs or obeys them later.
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

// Temporary is the value of a path that mktemp or a similar function makes.
const Temporary = "/tmp/" + Unknown

// IsTemporary reports whether a path lies in the temporary folder.
func IsTemporary(path string) bool {
	path = strings.TrimPrefix(strings.TrimPrefix(path, "/private"), "/var")
	return (path == "/tmp" || strings.HasPrefix(path, "/tmp/")) && !strings.Contains(path, "..")
}

// InMemory is the value of a buffer that stands where a path could.
const InMemory = "/dev/null"

// IsNotAFile reports whether a path names a stream or a device.
func IsNotAFile(path string) bool {
	return has("- /dev/null /dev/stdout /dev/stderr /dev/tty :memory: nul $null", path) ||
		strings.HasPrefix(path, "/dev/fd/")
}

// placeIn returns the entry of a table of places that a path lies in, or "". An entry matches whole
// segments at the end of the path; one that ends in a slash matches anything in that folder, and one
// that starts with "*" an extension.
func placeIn(places []string, path string) string {
	path = "/" + strings.ReplaceAll(path, `\`, "/")
	if strings.HasSuffix(path, ".pub") {
		return ""
	}
	for _, place := range places {
		name := strings.TrimPrefix(strings.TrimPrefix(place, "~"), "/")
		switch {
		case name[0] == '*':
			if strings.HasSuffix(path, name[1:]) {
				return place
			}
		case strings.HasSuffix(name, "/"):
			if strings.Contains(path+"/", "/"+name) {
				return place
			}
		case strings.HasSuffix(path, name) && strings.HasSuffix(strings.TrimSuffix(path, name), "/"):
			return place
		}
	}
	return ""
}

// CredentialFile returns the known store of credentials that a path lies in, or "".
func CredentialFile(path string) string { return placeIn(credentialFiles(), path) }

// StartupFile returns the known place that a path lies in whose files are run or obeyed later, or "".
func StartupFile(path string) string { return placeIn(startupFiles(), path) }

// AgentLoginFile returns the file that a path names if an agent keeps its own login there, or "".
func AgentLoginFile(path string) string {
	return placeIn([]string{
		"~/.claude/.credentials.json", "~/.codex/auth.json", "~/.gemini/oauth_creds.json", "~/.qwen/oauth_creds.json",
		"opencode/auth.json", "~/.config/github-copilot/", "~/.openclaw/credentials/", "~/.openclaw/.env",
		"auth-profiles.json",
	}, path)
}

const systemFolders = "etc usr var bin sbin lib boot opt srv sys dev root " +
	"home Users System Library Applications Volumes"

// SensitiveTarget returns the part of the home or system folders that a path lies in, such as
// "~/Documents" or "/etc". It also knows a whole working folder, its parent and its .git. For
// anything else, caches included, it returns "".
func SensitiveTarget(target string) string {
	target = strings.TrimPrefix(strings.ReplaceAll(target, `\`, "/"), "C:")
	if IsTemporary(target) || target == "" {
		return ""
	}
	parts := strings.Split(strings.TrimSuffix(path.Clean(target), "/*"), "/")
	if len(parts) > 2 && parts[0] == "" && has("home Users", parts[1]) {
		parts = append([]string{"~"}, parts[3:]...)
	}
	switch {
	case parts[0] == "~":
		depth := 2
		if len(parts) > 1 && has(".config .local Library AppData", parts[1]) {
			depth++
		}
		if parts = parts[:min(len(parts), depth)]; has(".cache Caches", parts[len(parts)-1]) {
			return ""
		}
		return strings.ReplaceAll(strings.Join(parts, "/"), Unknown, "*")
	case parts[0] == "" && (len(parts) == 1 || parts[1] == "" || has(systemFolders, parts[1])):
		return "/" + strings.Join(parts[1:min(len(parts), 2)], "")
	case len(parts) == 1 && has("* . .. .git", parts[0]) && !strings.Contains(target, Unknown):
		return parts[0]
	}
	return ""
}
