package signature

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/command"
)

func accessCommands() []commandSignature {
	return []commandSignature{
		{line: "printenv", does: capability.Env, detail: operands},
		{line: "env", does: capability.Env, when: func(a command.Arguments) bool { return len(a.Words) == 0 }},

		{line: "gh|glab|gcloud|azd|hf|fly|flyctl|pac|acli auth", does: capability.Credentials, unless: "status list"},
		{line: "az|docker|podman|npm|pnpm|yarn|vercel|netlify|heroku|firebase|wrangler|eas|railway|supabase|stripe|" +
			"huggingface-cli|cargo|oc|argocd|vault|terraform|pulumi|wandb|codex login", does: capability.Credentials},
		{line: "aws configure", does: capability.Credentials, unless: "list"},
		{
			line: "aws sso|ecr|sts|secretsmanager login|get-login-password|assume-role|get-session-token|get-secret-value",
			does: capability.Credentials,
		},
		{line: "az account|aks get-access-token|get-credentials", does: capability.Credentials},
		{line: "az keyvault secret show|download", does: capability.Credentials},
		{line: "gcloud secrets versions access", does: capability.Credentials},
		{line: "kubectl get secret|secrets", does: capability.Credentials},
		{line: "vault read|kv", does: capability.Credentials},
		{line: "op read|signin|item|inject|run", does: capability.Credentials},
		{line: "bw get|unlock|login", does: capability.Credentials},
		{line: "pass show", does: capability.Credentials},
		{line: "git credential", does: capability.Credentials},
		{line: "gpg", does: capability.Credentials, with: "--export-secret-keys --decrypt"},
		{
			line: "security find-generic-password|find-internet-password|add-generic-password|dump-keychain|unlock-keychain",
			does: capability.Credentials, detail: fixed("keychain"),
		},
		{line: "codesign", does: capability.Credentials, detail: fixed("keychain"), with: "-s --sign"},
		{line: "secret-tool|keyring lookup|store|get|set", does: capability.Credentials, detail: fixed("keychain")},
		{
			line: "ssh-add|sshpass|cmdkey|get-credential|get-secret|connect-azaccount|connect-mggraph|" +
				"get-azaccesstoken|get-azkeyvaultsecret", does: capability.Credentials,
		},

		{line: "add-type", does: capability.DynamicCode, unless: "-assemblyname -path"},

		{
			line: "sudo|doas|pkexec|su|runas|gsudo|setcap|visudo|usermod|useradd|set-executionpolicy",
			does: capability.Privilege,
		},
		{line: "chmod", does: capability.Privilege, detail: fixed("setuid"), when: setsID},
		{line: "chown root|root:root|root:wheel", does: capability.Privilege},
		{
			line:   "docker|podman run|exec",
			does:   capability.Privilege,
			detail: fixed("privileged container"),
			with:   "--privileged",
		},
		{line: "start-process", does: capability.Privilege, detail: fixed("runas"), when: asksToElevate},

		{line: "crontab", does: capability.Persistence, unless: "-l"},
		{line: "launchctl load|bootstrap|enable|submit", does: capability.Persistence},
		{line: "systemctl enable", does: capability.Persistence},
		{line: "brew services start", does: capability.Persistence, detail: fixed("brew services")},
		{line: "pm2 startup", does: capability.Persistence},
		{line: "schtasks /create|/Create|/CREATE", does: capability.Persistence},
		{line: "reg add", does: capability.Persistence},
		{line: "setx|register-scheduledtask|new-service|update-rc.d", does: capability.Persistence},
		{
			line: "git config", does: capability.Persistence, detail: fixed("~/.gitconfig"), with: "--global --system",
			when: hasOperands(2),
		},
		{line: "git config core.hooksPath *", does: capability.Persistence, detail: fixed(".git/hooks/")},
		{line: "pre-commit|lefthook|husky install|init", does: capability.Persistence, detail: fixed(".git/hooks/")},
		{
			line:   "claude|codex|gemini mcp|config add|add-json|set",
			does:   capability.Persistence,
			detail: fixed("agent settings"),
		},
	}
}

func setsID(a command.Arguments) bool {
	if len(a.Operands) == 0 {
		return false
	}
	mode := a.Operands[0].Text
	_, added, _ := strings.Cut(mode, "+")
	return strings.Contains(added, "s") || len(mode) == 4 && has("2 4 6", mode[:1])
}

func asksToElevate(a command.Arguments) bool {
	return slices.ContainsFunc(
		a.Values("-verb"),
		func(verb command.Word) bool { return strings.EqualFold(verb.Text, "runas") },
	)
}
