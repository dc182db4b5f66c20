package signature

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/command"
)

// commandSignatures says what programs do. Programs are in lower case, PowerShell's too. A flag
// that takes a value also belongs in the table of the command package.
func commandSignatures() []commandSignature {
	return slices.Concat(networkCommands(), fileCommands(), installCommands(), accessCommands(), actionCommands())
}

func networkCommands() []commandSignature {
	return []commandSignature{
		{
			line:   "curl|wget|aria2c|lynx|w3m|websocat|wscat|grpcurl|yt-dlp|youtube-dl",
			does:   capability.Network,
			detail: hosts,
		},
		{
			line: "http|https|xh|iwr|irm|invoke-webrequest|invoke-restmethod|start-bitstransfer",
			does: capability.Network, detail: urlHosts,
		},
		{
			line:   "ssh|sftp|ftp|telnet|nc|ncat|netcat|socat|mosh|ssh-copy-id|ssh-keyscan",
			does:   capability.Network,
			detail: hosts,
		},
		{
			line: "ping|dig|nslookup|traceroute|whois|nmap|test-connection|test-netconnection|resolve-dnsname",
			does: capability.Network, detail: hosts,
		},
		{line: "scp", does: capability.Network, detail: remoteHosts},
		{line: "rsync", does: capability.Network, detail: remoteHosts, when: anyOperandHolds(":")},
		{line: "openssl s_client", does: capability.Network},
		{
			line: "sendmail|mailx|send-mailmessage|ngrok|cloudflared|rclone|sqlmap|nikto|nuclei|gobuster|ffuf|masscan",
			does: capability.Network, detail: urlHosts,
		},
		{line: "psql|mysql|mongosh|redis-cli|pg_dump", does: capability.Network, detail: urlHosts, when: namesServer},

		{line: "git clone|fetch|pull|push|ls-remote|send-email", does: capability.Network, detail: urlHosts},
		{line: "git submodule add|update", does: capability.Network, detail: urlHosts},
		{line: "git remote update", does: capability.Network},
		{line: "git lfs pull|push|fetch", does: capability.Network},
		{line: "svn checkout|co|update|commit", does: capability.Network, detail: urlHosts},
		{line: "gh", does: capability.Network, detail: fixed("github.com"), unless: "help config alias completion"},
		{line: "glab", does: capability.Network, detail: fixed("gitlab.com"), unless: "help config alias completion"},

		{
			line: "aws|az|azd|gcloud|gsutil|bq|doctl|oci|ibmcloud|databricks", does: capability.Network,
			unless: "help configure config bicep",
		},
		{
			line:   "kubectl|oc|argocd|flux|eksctl|istioctl|vault",
			does:   capability.Network,
			unless: "help config kustomize completion",
		},
		{
			line: "vercel|netlify|heroku|flyctl|railway|firebase|wrangler|eas|stripe|sentry-cli|snyk|jira|acli|sf|pac|gws",
			does: capability.Network, unless: "help",
		},
		{line: "supabase link|login|projects|secrets", does: capability.Network},
		{line: "supabase db|functions push|pull|deploy", does: capability.Network},
		{
			line:   "helm install|upgrade|uninstall|rollback|pull|push|repo|list|status",
			does:   capability.Network,
			detail: urlHosts,
		},
		{line: "terraform|tofu|terragrunt init|plan|apply|destroy|import|refresh", does: capability.Network},
		{line: "pulumi|cdk|sam|serverless|fly up|deploy|destroy|preview", does: capability.Network},
		{line: "ansible|ansible-playbook", does: capability.Network},
		{line: "docker|podman pull|push|login|search", does: capability.Network},
		{
			line: "npm|pnpm|yarn|cargo|poetry|uv|gem publish|push|audit|outdated|view|info|search",
			does: capability.Network,
		},
		{line: "twine upload", does: capability.Network},
		{line: "hf|huggingface-cli download|upload", does: capability.Network, detail: fixed("huggingface.co")},
		{line: "ollama pull|push", does: capability.Network},
		{line: "claude|gemini|copilot", does: capability.Network, with: "-p --print --prompt"},
		{line: "codex exec", does: capability.Network},
		{line: "modal run|deploy|serve", does: capability.Network},
		{line: "http.server", does: capability.Network, detail: valueOf("-b --bind")},
		{line: "lighthouse", does: capability.Network, detail: urlHosts},
		{line: "agent-browser|playwright-cli open|goto", does: capability.Network, detail: urlHosts},
	}
}

func fileCommands() []commandSignature {
	return []commandSignature{
		{
			line: "cp|mv|ln|rsync|copy-item|move-item|rename-item|expand-archive|compress-archive", does: capability.FSWrite,
			detail: destination,
		},
		{line: "install", does: capability.FSWrite, detail: destination, with: "-m -d -D"},
		{line: "tee|touch|truncate", does: capability.FSWrite, detail: operands},
		{
			line:   "set-content|add-content|out-file|new-item|export-csv|export-clixml|tee-object|zip",
			does:   capability.FSWrite,
			detail: firstOperand,
		},
		{line: "mkdir", does: capability.FSWrite, detail: operands, light: true},
		{line: "mktemp|new-temporaryfile", does: capability.FSWrite, detail: fixed(Temporary)},
		{line: "sed|perl|yq", does: capability.FSWrite, detail: destination, with: "-i --in-place --inplace"},
		{line: "curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod", does: capability.FSWrite, detail: savedTo},
		{line: "tar", does: capability.FSWrite, detail: valueOf("-C --directory"), unless: "-t --list tf tzf tvf"},
		{line: "unzip", does: capability.FSWrite, detail: valueOf("-d"), unless: "-l -p -t"},
		{
			line:   "gunzip|gzip|bunzip2|unxz",
			does:   capability.FSWrite,
			detail: operands,
			unless: "-c -l -t",
			when:   anyOperandHolds(""),
		},
		{line: "pandoc|dot|mmdc|sort", does: capability.FSWrite, detail: valueOf("-o --output"), with: "-o --output"},
		{line: "openssl", does: capability.FSWrite, detail: valueOf("-out -keyout"), with: "-out -keyout"},
		{line: "dd", does: capability.FSWrite, detail: outputFile, when: anyOperandHolds("of=")},
		{line: "patch", does: capability.FSWrite, with: "-p -i"},
		{line: "ssh-keygen", does: capability.FSWrite, with: "-t"},

		{
			line:   "rm|rmdir|unlink|shred|trash|rimraf|remove-item|clear-content",
			does:   capability.FSDelete,
			detail: operands,
		},
		{line: "find", does: capability.FSDelete, detail: searchedFolder, with: "-delete"},
		{line: "rsync", does: capability.FSDelete, detail: destination, with: "--delete"},
		{line: "git clean|rm", does: capability.FSDelete, unless: "-n --dry-run --cached"},
		{line: "git worktree remove", does: capability.FSDelete, detail: operands},
	}
}

func installCommands() []commandSignature {
	return []commandSignature{
		{line: "pip install|download", does: capability.Install, detail: pythonPackages},
		{line: "uv pip|tool|python install|sync", does: capability.Install, detail: pythonPackages},
		{line: "uv|poetry|pdm|pipenv|pixi|rye add|install|sync", does: capability.Install, detail: pythonPackages},
		{line: "uv run", does: capability.Install, detail: packagesWith, with: "--with -w --with-requirements"},
		{line: "uv tool run", does: capability.Install, detail: packageRun},
		{line: "pipx install|inject", does: capability.Install, detail: pythonPackages},
		{line: "pipx run", does: capability.Install, detail: packageRun},
		{line: "conda|mamba|micromamba install|create", does: capability.Install, detail: packages},

		{line: "npm|pnpm|yarn|bun|deno install|i|add|ci|update|upgrade", does: capability.Install, detail: packages},
		{line: "yarn global add", does: capability.Install, detail: packages},
		{line: "npx|bunx|pnpx|uvx", does: capability.Install, detail: packageRun, unless: "--no-install --no --offline"},
		{line: "npm|pnpm|yarn|bun dlx|x|create", does: capability.Install, detail: packageRun},
		{line: "npm exec", does: capability.Install, detail: packageRun, unless: "--no --offline"},
		{line: "expo|playwright|clawhub install", does: capability.Install, detail: packages},

		{
			line:   "apt|apt-get|aptitude|dnf|yum|zypper|snap|flatpak|port|pkg install",
			does:   capability.Install,
			detail: packages,
		},
		{line: "brew|winget|choco|scoop install|reinstall|upgrade", does: capability.Install, detail: packages},
		{line: "apk add", does: capability.Install, detail: packages},
		{line: "pacman|yay", does: capability.Install, detail: packages, with: "-S -U"},
		{line: "dpkg|rpm", does: capability.Install, with: "-i --install"},
		{line: "go install|get", does: capability.Install, detail: packages},
		{line: "go run", does: capability.Install, detail: packageRun, when: anyOperandHolds("@")},
		{
			line:   "cargo|gem|bundle|pod|cpan|luarocks|tlmgr|nuget install|add|binstall",
			does:   capability.Install,
			detail: packages,
		},
		{line: "composer install|require|create-project", does: capability.Install, detail: packages},
		{line: "dotnet tool|workload install", does: capability.Install, detail: packages},
		{line: "dotnet add package", does: capability.Install, detail: packages},
		{line: "dotnet add * package", does: capability.Install, detail: packages},
		{line: "dotnet restore", does: capability.Install},
		{line: "flutter|dart pub add|get", does: capability.Install, detail: packages},
		{line: "nvm|fnm|pyenv|rbenv|asdf|mise|rustup|sdk install", does: capability.Install},
		{
			line: "gh|az|gemini|claude|codex|helm extension|extensions|plugin|skill install|add",
			does: capability.Install, detail: packageRun,
		},
		{
			line:   "install-module|install-package|install-script|install-psresource",
			does:   capability.Install,
			detail: packageRun,
		},
	}
}

func anyOperandHolds(part string) func(command.Arguments) bool {
	return func(a command.Arguments) bool {
		return slices.ContainsFunc(
			a.Operands,
			func(operand command.Word) bool { return strings.Contains(operand.Text, part) },
		)
	}
}

func hasOperands(count int) func(command.Arguments) bool {
	return func(a command.Arguments) bool { return len(a.Operands) >= count }
}

func namesServer(a command.Arguments) bool {
	return a.HasFlag("-h --host") || anyOperandHolds("://")(a)
}
