package command

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/literal"
)

// The tables below are lists of words, separated by spaces.
const (
	// plainWrappers run the command that follows their own flags.
	plainWrappers = "sudo doas pkexec env xargs nohup nice ionice time exec command builtin watch stdbuf " +
		"setsid caffeinate unbuffer xvfb-run parallel npx bunx uvx pnpx busybox"
	// operandWrappers do so after one operand, such as a duration.
	operandWrappers = "timeout gtimeout flock"
	// subcommandWrappers do so after a subcommand.
	subcommandWrappers = "uv:run poetry:run pipenv:run pdm:run pixi:run bundle:exec npm:exec pnpm:exec " +
		"pnpm:dlx yarn:dlx pipx:run op:run doppler:run mise:exec conda:run"

	// commonPrograms show that a line is a command, as the wrappers and interpreters do.
	commonPrograms = "cat cd echo printf export source eval grep rg jq awk head tail ls test make just " +
		"base64 trap iex git gh npm pnpm yarn pip uv deno go cargo docker curl wget cp mv rm mkdir chmod"

	scriptExtensions = ".sh .bash .zsh .py .js .mjs .cjs .ts .mts .rb .pl .php .ps1 .r .lua .swift"

	powerShellVerbs = "add clear compress connect copy expand export get import install invoke move new " +
		"out register remove rename resolve send set start tee test uninstall update"
)

func has(list, word string) bool { return literal.InList(list, word) }

// ProgramName reduces "/usr/bin/python3.12" to "python" and "Curl.exe" to "curl".
func ProgramName(word string) string {
	name := strings.ToLower(word[strings.LastIndexAny(word, `/\`)+1:])
	name = strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
	if bare := strings.TrimRight(name, "0123456789."); bare == "python" || bare == "pip" || bare == "pypy" {
		return bare
	}
	return name
}

// isPowerShell reports whether a program is PowerShell or one of its commands, such as "get-content".
func isPowerShell(program string) bool {
	verb, _, hasNoun := strings.Cut(program, "-")
	return has("iwr irm iex powershell pwsh", program) || hasNoun && has(powerShellVerbs, verb)
}

// IsWrapper reports whether a program runs another one, as sudo and timeout do.
func IsWrapper(program string) bool {
	return has(plainWrappers, program) || has(operandWrappers, program)
}

// wrapperFlags returns the flags after which a program's arguments are another command line.
func wrapperFlags(program string) string {
	switch program {
	case "find":
		return "-exec -execdir -ok"
	case "fd":
		return "-x -X --exec --exec-batch"
	case "python", "py":
		return "-m"
	}
	return ""
}

func hasScriptExtension(name string) bool {
	return has(scriptExtensions, strings.ToLower(path.Ext(name)))
}

// valueFlags returns a program's flags that take a value, which must not be mistaken for a
// subcommand, a host or a package.
func valueFlags(program string) string {
	switch program {
	case "curl":
		return "-A -b -c -C -d -D -e -E -F -H -K -m -o -r -T -u -w -x -X --url --output --header --data --data-raw " +
			"--data-binary --data-urlencode --json --form --request --user --user-agent --referer --cookie --cookie-jar " +
			"--max-time --connect-timeout --retry --retry-delay --write-out --upload-file --proto --proxy --cacert --cert --key"
	case "wget":
		return "-O -o -P -U -T -t --output-document --header --user-agent --post-data --directory-prefix"
	case "git":
		return "-C -c -b -m --git-dir --work-tree --branch --depth"
	case "gh", "glab":
		return "-R --repo --hostname"
	case "ssh", "scp", "sftp":
		return "-i -p -P -o -l -L -R -D -F -J"
	case "pip", "uv", "uvx", "pipx", "poetry", "pipenv", "pdm":
		return "-r -c -e -i -f -t -p -w --requirement --constraint --editable --index-url --extra-index-url --find-links " +
			"--target --python --with --with-requirements --from --spec --directory --project --group --extra --index --env-file"
	case "conda", "mamba", "micromamba":
		return "-c -n -p -f --channel --name --prefix --file"
	case "npm", "pnpm", "yarn", "npx", "bunx", "pnpx":
		return "-C -w -F --prefix --registry --filter --workspace --cwd --dir --package --tag"
	case "cargo", "gem", "dotnet", "winget", "choco":
		return "-v --version --features --path --git --source"
	case "sudo", "doas":
		return "-u -g -C -D -p -U --user --group"
	case "env":
		return "-u -C --unset --chdir"
	case "make", "gmake":
		return "-C -f -I -o -W --directory --file --makefile"
	case "just":
		return "-f -d --justfile --working-directory --shell --dotenv-path"
	case "task":
		return "-d -t --dir --taskfile"
	case "deno":
		return "-c --config --import-map"
	case "xargs", "parallel":
		return "-I -n -P -L -d -s -a -E -j"
	case "timeout":
		return "-s -k --signal --kill-after"
	case "nice", "watch", "ionice":
		return "-n -c"
	case "cp", "mv", "ln":
		return "-t --target-directory"
	case "mkdir", "install":
		return "-m -o -g"
	case "tar":
		return "-f -C --file --directory --exclude"
	case "http.server":
		return "-b --bind"
	case "unzip":
		return "-d"
	case "sed":
		return "-f"
	case "openssl":
		return "-in -out -keyout -connect"
	case "psql", "mysql", "redis-cli":
		return "-h --host -U -u -d -c -e -f"
	case "docker", "podman":
		return "-n --namespace --context -f --file -e -p -u -v -w --env --env-file --publish --user --volume " +
			"--workdir --name --network --mount --entrypoint --platform --gpus --restart"
	case "kubectl", "helm":
		return "-n --namespace --context -f --file"
	case "aws", "az", "gcloud":
		return "--profile --region --project --endpoint-url --output"
	case "pandoc", "gcc", "dot", "mmdc", "sort":
		return "-o --output"
	case "sh", "bash", "zsh", "ksh", "dash", "ash", "fish", "su":
		return "-c -o"
	case "python", "py", "pypy":
		return "-c -m -W -X"
	case "node", "nodejs", "bun", "tsx", "ts-node":
		return "-e --eval -p --print -r --require --import"
	case "ruby", "perl", "lua", "osascript":
		return "-e -E"
	case "php":
		return "-r"
	}
	if isPowerShell(program) {
		return "-c -command -file -executionpolicy -ep -path -literalpath -filepath -destination -destinationpath -outfile " +
			"-uri -method -headers -body -contenttype -value -itemtype -encoding -scope -repository -verb -argumentlist " +
			"-erroraction -inputobject -timeoutsec -minimumversion -requiredversion -windowstyle"
	}
	return ""
}
