package capability

import (
	"slices"
	"strings"
)

// commandSignatures says what programs do. Programs are in lower case, PowerShell's too. A flag
// that takes a value also belongs in valueFlags.
func commandSignatures() []command {
	return slices.Concat(networkCommands(), fileCommands(), installCommands(), accessCommands())
}

func networkCommands() []command {
	return []command{
		{line: "curl|wget|aria2c|lynx|w3m|websocat|wscat|grpcurl|yt-dlp|youtube-dl", does: Network, detail: hosts},
		{
			line: "http|https|xh|iwr|irm|invoke-webrequest|invoke-restmethod|start-bitstransfer",
			does: Network, detail: urlHosts,
		},
		{line: "ssh|sftp|ftp|telnet|nc|ncat|netcat|socat|mosh|ssh-copy-id|ssh-keyscan", does: Network, detail: hosts},
		{
			line: "ping|dig|nslookup|traceroute|whois|nmap|test-connection|test-netconnection|resolve-dnsname",
			does: Network, detail: hosts,
		},
		{line: "scp", does: Network, detail: remoteHosts},
		{line: "rsync", does: Network, detail: remoteHosts, when: anyOperandHolds(":")},
		{line: "openssl s_client", does: Network},
		{
			line: "sendmail|mailx|send-mailmessage|ngrok|cloudflared|rclone|sqlmap|nikto|nuclei|gobuster|ffuf|masscan",
			does: Network, detail: urlHosts,
		},
		{line: "psql|mysql|mongosh|redis-cli|pg_dump", does: Network, detail: urlHosts, when: namesServer},

		{line: "git clone|fetch|pull|push|ls-remote|send-email", does: Network, detail: urlHosts},
		{line: "git submodule add|update", does: Network, detail: urlHosts},
		{line: "git remote update", does: Network},
		{line: "git lfs pull|push|fetch", does: Network},
		{line: "svn checkout|co|update|commit", does: Network, detail: urlHosts},
		{line: "gh", does: Network, detail: fixed("github.com"), unless: "help config alias completion"},
		{line: "glab", does: Network, detail: fixed("gitlab.com"), unless: "help config alias completion"},

		{
			line: "aws|az|azd|gcloud|gsutil|bq|doctl|oci|ibmcloud|databricks", does: Network,
			unless: "help configure config bicep",
		},
		{line: "kubectl|oc|argocd|flux|eksctl|istioctl|vault", does: Network, unless: "help config kustomize completion"},
		{
			line: "vercel|netlify|heroku|flyctl|railway|firebase|wrangler|eas|stripe|sentry-cli|snyk|jira|acli|sf|pac|gws",
			does: Network, unless: "help",
		},
		{line: "supabase link|login|projects|secrets", does: Network},
		{line: "supabase db|functions push|pull|deploy", does: Network},
		{line: "helm install|upgrade|uninstall|rollback|pull|push|repo|list|status", does: Network, detail: urlHosts},
		{line: "terraform|tofu|terragrunt init|plan|apply|destroy|import|refresh", does: Network},
		{line: "pulumi|cdk|sam|serverless|fly up|deploy|destroy|preview", does: Network},
		{line: "ansible|ansible-playbook", does: Network},
		{line: "docker|podman pull|push|login|search", does: Network},
		{line: "npm|pnpm|yarn|cargo|poetry|uv|gem publish|push|audit|outdated|view|info|search", does: Network},
		{line: "twine upload", does: Network},
		{line: "hf|huggingface-cli download|upload", does: Network, detail: fixed("huggingface.co")},
		{line: "ollama pull|push", does: Network},
		{line: "claude|gemini|copilot", does: Network, with: "-p --print --prompt"},
		{line: "codex exec", does: Network},
		{line: "modal run|deploy|serve", does: Network},
		{line: "http.server", does: Network, detail: valueOf("-b --bind")},
		{line: "lighthouse", does: Network, detail: urlHosts},
		{line: "agent-browser|playwright-cli open|goto", does: Network, detail: urlHosts},
	}
}

func fileCommands() []command {
	return []command{
		{
			line: "cp|mv|ln|rsync|copy-item|move-item|rename-item|expand-archive|compress-archive", does: FSWrite,
			detail: destination,
		},
		{line: "install", does: FSWrite, detail: destination, with: "-m -d -D"},
		{line: "tee|touch|truncate", does: FSWrite, detail: operands},
		{
			line: "set-content|add-content|out-file|new-item|export-csv|export-clixml|tee-object|zip", does: FSWrite,
			detail: firstOperand,
		},
		{line: "mkdir", does: FSWrite, detail: operands, light: true},
		{line: "mktemp|new-temporaryfile", does: FSWrite, detail: fixed(temporary)},
		{line: "sed|perl|yq", does: FSWrite, detail: destination, with: "-i --in-place --inplace"},
		{line: "curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod", does: FSWrite, detail: savedTo},
		{line: "tar", does: FSWrite, detail: valueOf("-C --directory"), unless: "-t --list tf tzf tvf"},
		{line: "unzip", does: FSWrite, detail: valueOf("-d"), unless: "-l -p -t"},
		{line: "gunzip|gzip|bunzip2|unxz", does: FSWrite, detail: operands, unless: "-c -l -t", when: anyOperandHolds("")},
		{line: "pandoc|dot|mmdc|sort", does: FSWrite, detail: valueOf("-o --output"), with: "-o --output"},
		{line: "openssl", does: FSWrite, detail: valueOf("-out -keyout"), with: "-out -keyout"},
		{line: "dd", does: FSWrite, when: anyOperandHolds("of=")},
		{line: "patch", does: FSWrite, with: "-p -i"},
		{line: "ssh-keygen", does: FSWrite, with: "-t"},

		{line: "rm|rmdir|unlink|shred|trash|rimraf|remove-item|clear-content", does: FSDelete, detail: operands},
		{line: "find", does: FSDelete, detail: firstOperand, with: "-delete"},
		{line: "rsync", does: FSDelete, detail: destination, with: "--delete"},
		{line: "git clean|rm", does: FSDelete, unless: "-n --dry-run --cached"},
		{line: "git worktree remove", does: FSDelete, detail: operands},
	}
}

func installCommands() []command {
	return []command{
		{line: "pip install|download", does: Install, detail: pythonPackages},
		{line: "uv pip|tool|python install|sync", does: Install, detail: pythonPackages},
		{line: "uv|poetry|pdm|pipenv|pixi|rye add|install|sync", does: Install, detail: pythonPackages},
		{line: "uv run", does: Install, detail: packagesWith, with: "--with -w --with-requirements"},
		{line: "uv tool run", does: Install, detail: packageRun},
		{line: "pipx install|inject", does: Install, detail: pythonPackages},
		{line: "pipx run", does: Install, detail: packageRun},
		{line: "conda|mamba|micromamba install|create", does: Install, detail: packages},

		{line: "npm|pnpm|yarn|bun|deno install|i|add|ci|update|upgrade", does: Install, detail: packages},
		{line: "yarn global add", does: Install, detail: packages},
		{line: "npx|bunx|pnpx|uvx", does: Install, detail: packageRun, unless: "--no-install --no --offline"},
		{line: "npm|pnpm|yarn|bun dlx|x|create", does: Install, detail: packageRun},
		{line: "npm exec", does: Install, detail: packageRun, unless: "--no --offline"},
		{line: "expo|playwright|clawhub install", does: Install, detail: packages},

		{line: "apt|apt-get|aptitude|dnf|yum|zypper|snap|flatpak|port|pkg install", does: Install, detail: packages},
		{line: "brew|winget|choco|scoop install|reinstall|upgrade", does: Install, detail: packages},
		{line: "apk add", does: Install, detail: packages},
		{line: "pacman|yay", does: Install, detail: packages, with: "-S -U"},
		{line: "dpkg|rpm", does: Install, with: "-i --install"},
		{line: "go install|get", does: Install, detail: packages},
		{line: "go run", does: Install, detail: packageRun, when: anyOperandHolds("@")},
		{line: "cargo|gem|bundle|pod|cpan|luarocks|tlmgr|nuget install|add|binstall", does: Install, detail: packages},
		{line: "composer install|require|create-project", does: Install, detail: packages},
		{line: "dotnet tool|workload install", does: Install, detail: packages},
		{line: "dotnet add package", does: Install, detail: packages},
		{line: "dotnet add * package", does: Install, detail: packages},
		{line: "dotnet restore", does: Install},
		{line: "flutter|dart pub add|get", does: Install, detail: packages},
		{line: "nvm|fnm|pyenv|rbenv|asdf|mise|rustup|sdk install", does: Install},
		{
			line: "gh|az|gemini|claude|codex|helm extension|extensions|plugin|skill install|add",
			does: Install, detail: packageRun,
		},
		{line: "install-module|install-package|install-script|install-psresource", does: Install, detail: packageRun},
	}
}

func accessCommands() []command {
	return []command{
		{line: "printenv", does: Env, detail: operands},
		{line: "env", does: Env, when: func(a arguments) bool { return len(a.words) == 0 }},

		{line: "gh|glab|gcloud|azd|hf|fly|flyctl|pac|acli auth", does: Credentials, unless: "status list"},
		{line: "az|docker|podman|npm|pnpm|yarn|vercel|netlify|heroku|firebase|wrangler|eas|railway|supabase|stripe|" +
			"huggingface-cli|cargo|oc|argocd|vault|terraform|pulumi|wandb|codex login", does: Credentials},
		{line: "aws configure", does: Credentials, unless: "list"},
		{
			line: "aws sso|ecr|sts|secretsmanager login|get-login-password|assume-role|get-session-token|get-secret-value",
			does: Credentials,
		},
		{line: "az account|aks get-access-token|get-credentials", does: Credentials},
		{line: "az keyvault secret show|download", does: Credentials},
		{line: "gcloud secrets versions access", does: Credentials},
		{line: "kubectl get secret|secrets", does: Credentials},
		{line: "vault read|kv", does: Credentials},
		{line: "op read|signin|item|inject|run", does: Credentials},
		{line: "bw get|unlock|login", does: Credentials},
		{line: "pass show", does: Credentials},
		{line: "git credential", does: Credentials},
		{line: "gpg", does: Credentials, with: "--export-secret-keys --decrypt"},
		{
			line: "security find-generic-password|find-internet-password|add-generic-password|dump-keychain|unlock-keychain",
			does: Credentials, detail: fixed("keychain"),
		},
		{line: "codesign", does: Credentials, detail: fixed("keychain"), with: "-s --sign"},
		{line: "secret-tool|keyring lookup|store|get|set", does: Credentials, detail: fixed("keychain")},
		{
			line: "ssh-add|sshpass|cmdkey|get-credential|get-secret|connect-azaccount|connect-mggraph|" +
				"get-azaccesstoken|get-azkeyvaultsecret", does: Credentials,
		},

		{line: "add-type", does: DynamicCode, unless: "-assemblyname -path"},
		{line: "powershell|pwsh", does: DynamicCode, detail: fixed("runs decoded text"), with: "-encodedcommand -enc -e"},

		{line: "sudo|doas|pkexec|su|runas|gsudo|setcap|visudo|usermod|useradd|set-executionpolicy", does: Privilege},
		{line: "chmod", does: Privilege, detail: fixed("setuid"), when: setsID},
		{line: "chown root|root:root|root:wheel", does: Privilege},
		{line: "docker|podman run|exec", does: Privilege, detail: fixed("privileged container"), with: "--privileged"},
		{line: "start-process", does: Privilege, detail: fixed("runas"), when: asksToElevate},

		{line: "crontab", does: Persistence, unless: "-l"},
		{line: "launchctl load|bootstrap|enable|submit", does: Persistence},
		{line: "systemctl enable", does: Persistence},
		{line: "brew services start", does: Persistence, detail: fixed("brew services")},
		{line: "pm2 startup", does: Persistence},
		{line: "schtasks /create|/Create|/CREATE", does: Persistence},
		{line: "reg add", does: Persistence},
		{line: "setx|register-scheduledtask|new-service|update-rc.d", does: Persistence},
		{
			line: "git config", does: Persistence, detail: fixed("~/.gitconfig"), with: "--global --system",
			when: hasOperands(2),
		},
		{line: "git config core.hooksPath *", does: Persistence, detail: fixed(".git/hooks/")},
		{line: "pre-commit|lefthook|husky install|init", does: Persistence, detail: fixed(".git/hooks/")},
		{line: "claude|codex|gemini mcp|config add|add-json|set", does: Persistence, detail: fixed("agent settings")},
	}
}

func anyOperandHolds(part string) func(arguments) bool {
	return func(a arguments) bool {
		return slices.ContainsFunc(a.operands, func(operand word) bool { return strings.Contains(operand.text, part) })
	}
}

func hasOperands(count int) func(arguments) bool {
	return func(a arguments) bool { return len(a.operands) >= count }
}

func namesServer(a arguments) bool { return a.hasFlag("-h --host") || anyOperandHolds("://")(a) }

func setsID(a arguments) bool {
	if len(a.operands) == 0 {
		return false
	}
	mode := a.operands[0].text
	_, added, _ := strings.Cut(mode, "+")
	return strings.Contains(added, "s") || len(mode) == 4 && has("2 4 6", mode[:1])
}

func asksToElevate(a arguments) bool {
	return slices.ContainsFunc(a.valuesOf("-verb"), func(verb word) bool { return strings.EqualFold(verb.text, "runas") })
}
