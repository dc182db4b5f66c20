package signature

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/command"
)

// actionCommands give mentions. Without a detail of its own, an entry names its program and subcommands.
func actionCommands() []commandSignature {
	const write, program = capability.RemoteWrite, capability.Program
	return []commandSignature{
		{
			line:   "curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod",
			does:   write,
			detail: httpWrite,
			when:   writesByHTTP,
		},
		{line: "gh|glab api", does: write, detail: httpWrite, when: writesByHTTP},
		{line: "git push|send-email", does: write, unless: "--dry-run"},
		{
			line: "gh|glab * create|merge|close|delete|edit|comment|review|upload|transfer|archive|set|note",
			does: write, unless: "help config alias",
		},
		{line: "gh workflow run", does: write},
		{line: "npm|pnpm|yarn|bun|cargo|poetry|uv|gem|clawhub publish|push|unpublish", does: write, unless: "--dry-run"},
		{line: "twine|hf|huggingface-cli upload", does: write},
		{line: "docker|podman push", does: write},
		{
			line: "kubectl|oc apply|create|delete|patch|replace|scale|drain|edit", does: write,
			unless: "--dry-run",
		},
		{line: "helm install|upgrade|uninstall|rollback", does: write, unless: "--dry-run"},
		{line: "terraform|tofu|terragrunt|pulumi|cdk|sam|serverless|azd apply|destroy|up|down|deploy", does: write},
		{line: "vercel|netlify|fly|flyctl|firebase|wrangler|railway|modal deploy|publish|up", does: write},
		{line: "supabase db|functions push|deploy", does: write},
		{line: "aws|az|gcloud|gsutil|doctl", does: write, detail: cloudWrite, when: writesToCloud},
		{line: "sendmail|mailx|send-mailmessage", does: write},

		{line: "docker|podman|kubectl exec|run", does: program},
		{line: "docker|podman compose up|exec|run", does: program},
		{line: "psql|mysql|mongosh|redis-cli|sqlcmd|clickhouse-client", does: program},
		{line: "pkill|killall|taskkill|stop-process|shutdown|reboot|osascript|diskutil|mkfs|iptables|ufw", does: program},
		{line: "systemctl stop|restart|disable", does: program},

		{line: "git checkout|switch|reset", does: capability.Pin, detail: pins, unless: "-b -B -c", when: hasPin},
	}
}

// pins returns the commit or version that a checkout names, if it names one.
func pins(a command.Arguments) []string {
	ref := strings.TrimPrefix(a.Operand(0), "tags/")
	if ref == "" || strings.Contains(ref, Unknown) || WithBranch("", ref) != "" {
		return nil
	}
	return []string{ref}
}

func hasPin(a command.Arguments) bool { return len(pins(a)) > 0 }

// ReadsOwnRemote reports a git command that only reads from a remote that the project already has.
func ReadsOwnRemote(a command.Arguments) bool {
	return a.Program == "git" && has("fetch pull ls-remote remote", a.Operand(0)) &&
		(len(a.Operands) == 1 || has("origin upstream update", a.Operand(1)))
}

// commonClients reach the network, but which of them a skill uses tells nothing.
const commonClients = "curl wget http https xh iwr irm invoke-webrequest invoke-restmethod git gh npm pnpm yarn " +
	"uv cargo poetry gem ping dig nslookup http.server docker podman"

// HTTPWrite returns the detail of a request that may change something on a server, or "" for any
// other method.
func HTTPWrite(method string) string {
	if method = strings.ToUpper(method); has("POST PUT PATCH DELETE", method) {
		return "HTTP " + method
	}
	return ""
}

func httpWrite(a command.Arguments) []string {
	if methods := a.Values("-X --request --method -method"); len(methods) > 0 {
		return collect(command.Texts(methods), HTTPWrite)
	}
	hasBody := a.HasFlag("--post-data --post-file") || a.Program == "curl" && !a.HasFlag("-G --get") &&
		a.HasFlag("-d -F -T --data --data-raw --data-binary --data-urlencode --json --form --upload-file")
	if hasBody ||
		has("gh glab", a.Program) && a.HasFlag("-f -F --field --raw-field --input") && a.Operand(0) != "graphql" {
		return []string{HTTPWrite("POST")}
	}
	return nil
}

func writesByHTTP(a command.Arguments) bool {
	return len(httpWrite(a)) > 0 && !slices.ContainsFunc(hosts(a), IsLoopback)
}

// cloudWrite finds the verb among the subcommands of "az group delete" and "aws ec2 create-vpc".
func cloudWrite(a command.Arguments) []string {
	const mostSubcommands = 4
	for _, operand := range a.Operands[:min(len(a.Operands), mostSubcommands)] {
		if verb, _, _ := strings.Cut(operand.Text, "-"); has("create delete update deploy put terminate rm", verb) {
			return []string{a.Program + " " + verb}
		}
	}
	return nil
}

func writesToCloud(a command.Arguments) bool { return len(cloudWrite(a)) > 0 }
