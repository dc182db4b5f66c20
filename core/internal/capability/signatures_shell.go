package capability

const (
	shellBuiltins = "cd echo printf export set unset test [ true false exit return read shift local : . source " +
		"command exec"

	// downloaders print what they fetch, unless told to save it.
	downloaders = "curl wget http https xh iwr irm invoke-webrequest invoke-restmethod"
	// fileReaders give away the content of the files that they are handed.
	fileReaders = "cat source . grep rg head tail less more cp scp rsync tar zip base64 xxd strings curl ssh ssh-add " +
		"jq awk sed cut openssl sqlite3 get-content copy-item"

	// plainWrappers run the command that follows their own flags.
	plainWrappers = "sudo doas pkexec env xargs nohup nice ionice time exec command builtin watch stdbuf setsid " +
		"caffeinate unbuffer xvfb-run parallel npx bunx uvx pnpx busybox"
	// subcommandWrappers do so after a subcommand.
	subcommandWrappers = "uv:run poetry:run pipenv:run pdm:run pixi:run bundle:exec npm:exec pnpm:exec " +
		"pnpm:dlx yarn:dlx pipx:run op:run doppler:run mise:exec"

	powerShellVerbs = "add clear compress connect copy expand export get import install invoke move new out register " +
		"remove rename resolve send set start tee test uninstall update"
)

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

// interpreter is a program that runs code from a flag, a file or its standard input.
type interpreter struct {
	// language is "" if its code cannot be analysed.
	language Language
	// codeFlags take the code. With one of notStdin, standard input is data.
	codeFlags, notStdin string
}

func interpreterNamed(program string) (interpreter, bool) {
	switch program {
	case "sh", "bash", "zsh", "ksh", "dash", "ash", "fish", "su":
		return interpreter{Shell, "-c", "-n"}, true
	case "python", "py", "pypy":
		return interpreter{Python, "-c", "-m"}, true
	case "node", "nodejs", "bun", "tsx", "ts-node":
		return interpreter{JavaScript, "-e --eval -p --print", "--check"}, true
	case "powershell", "pwsh":
		return interpreter{PowerShell, "-c -command", "-file"}, true
	case "ruby", "perl", "lua", "osascript":
		return interpreter{"", "-e -E", ""}, true
	case "php":
		return interpreter{"", "-r", ""}, true
	}
	return interpreter{}, false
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
		return "-C -w --prefix --registry --filter --workspace --cwd --dir --package --tag"
	case "cargo", "gem", "dotnet", "winget", "choco":
		return "-v --version --features --path --git --source"
	case "sudo", "doas":
		return "-u -g -C -D -p -U --user --group"
	case "env":
		return "-u -C"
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
	case "docker", "podman", "kubectl", "helm":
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
	if isPowerShellCommand(program) {
		return "-c -command -file -executionpolicy -ep -path -literalpath -filepath -destination -destinationpath -outfile " +
			"-uri -method -headers -body -contenttype -value -itemtype -encoding -scope -repository -verb -argumentlist " +
			"-erroraction -inputobject -timeoutsec -minimumversion -requiredversion -windowstyle"
	}
	return ""
}
