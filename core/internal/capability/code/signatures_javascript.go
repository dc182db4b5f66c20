package code

import (
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
)

var javaScriptLibrary = sync.OnceValue(func() *library {
	return &library{
		byName:       indexCalls(slices.Concat(javaScriptNetwork(), javaScriptFiles(), javaScriptSystem())),
		global:       "globalThis",
		environments: []string{"process.env", "Bun.env", "Deno.env", "globalThis.import.meta.env"},
		normal:       normalJavaScriptName,
		packageOf:    javaScriptPackage,
		ecosystem:    "npm",
	}
})

func javaScriptNetwork() []call {
	const verbs = ".get|post|put|patch|delete|head|request|stream|create|extend"
	return []call{
		{names: "globalThis.fetch|WebSocket|EventSource|" +
			"XMLHttpRequest globalThis.navigator.sendBeacon http.request|get https.request|" +
			"get http2.connect node-fetch cross-fetch undici.fetch|request|Client ofetch.ofetch ws ws.WebSocket " +
			"socket.io-client.io axios got ky superagent needle request axios" + verbs + " axios.create()" + verbs + " got" +
			verbs + " ky" + verbs +
			" superagent" + verbs + " request" + verbs, does: capability.Network, detail: address},
		{
			names: "net.connect|createConnection|Socket tls.connect dgram.createSocket dns.lookup|resolve|resolve4|resolveTxt " +
				"Bun.connect|listen|serve Deno.connect|connectTls|listen|serve ws.WebSocketServer|Server " +
				"nodemailer.createTransport ssh2.Client pg.Client|Pool mysql2.createConnection|createPool mongodb.MongoClient " +
				"mongoose.connect redis.createClient ioredis",
			does:   capability.Network,
			detail: address,
		},
		{names: ".listen", does: capability.Network, detail: listeningAddress, when: hasArgument},
		{names: ".goto", does: capability.Network, detail: address, when: not(opensLocalPage)},

		{names: "openai openai.OpenAI", does: capability.Network, detail: addressOr("api.openai.com")},
		{
			names:  "@anthropic-ai/sdk @anthropic-ai/sdk.Anthropic",
			does:   capability.Network,
			detail: addressOr("api.anthropic.com"),
		},
		{
			names: "@google/genai.GoogleGenAI @google/generative-ai.GoogleGenerativeAI", does: capability.Network,
			detail: addressOr("generativelanguage.googleapis.com"),
		},
		{
			names: "@octokit/rest.Octokit @octokit/core.Octokit octokit.Octokit", does: capability.Network,
			detail: addressOr("api.github.com"),
		},
		{names: "@supabase/supabase-js.createClient @slack/web-api.WebClient @notionhq/client.Client " +
			"@linear/sdk.LinearClient @aws-sdk/client-s3.S3Client discord.js.Client groq-sdk resend.Resend " +
			"simple-git().push|pull|fetch|clone stripe twilio replicate", does: capability.Network, detail: address},
	}
}

func javaScriptFiles() []call {
	return []call{
		{names: "fs.writeFile|writeFileSync|appendFile|appendFileSync|createWriteStream|truncate|truncateSync " +
			"fs.outputFile|outputFileSync|outputJson|outputJsonSync|writeJson|writeJsonSync Bun.write " +
			"Deno.writeFile|writeFileSync|writeTextFile|writeTextFileSync|create " +
			".writeFileSync|appendFileSync|writeFile|toFile|saveAs", does: capability.FSWrite, detail: argument(0)},
		{
			names: "fs.copyFile|copyFileSync|cp|cpSync|copy|copySync|rename|renameSync|move|moveSync|symlink|" +
				"symlinkSync|link|linkSync Deno.copyFile|copyFileSync|rename|renameSync|symlink", does: capability.FSWrite,
			detail: argument(1),
		},
		{names: "fs.open|openSync", does: capability.FSWrite, detail: argument(0), when: writingMode(1)},
		{names: "Bun.file().writer|write", does: capability.FSWrite},
		{names: ".screenshot|pdf", does: capability.FSWrite, detail: namedArgument("path"), when: hasNamed("path")},
		{
			names: "fs.mkdir|mkdirSync|ensureDir|ensureDirSync Deno.mkdir|mkdirSync", does: capability.FSWrite,
			detail: argument(0), light: true,
		},
		{
			names:  "fs.mkdtemp|mkdtempSync Deno.makeTempDir|makeTempFile",
			does:   capability.FSWrite,
			detail: always(signature.Temporary),
		},
		{names: "fs.readFile|readFileSync|createReadStream|readJson|copyFile|copyFileSync Bun.file " +
			"Deno.readFile|readFileSync|readTextFile|readTextFileSync", does: reads, detail: argument(0)},

		{names: "fs.rm|rmSync|rmdir|rmdirSync|unlink|unlinkSync|remove|removeSync|emptyDir|" +
			"emptyDirSync Deno.remove|removeSync rimraf rimraf.rimraf|sync|rimrafSync del.deleteAsync|" +
			"deleteSync .rmSync|unlinkSync|rmdirSync", does: capability.FSDelete, detail: argument(0)},
		{names: "Bun.file().delete|unlink", does: capability.FSDelete},
	}
}

func javaScriptSystem() []call {
	return []call{
		{names: "child_process.exec|execSync|execFile|execFileSync|spawn|spawnSync|fork Bun.spawn|spawnSync|" +
			"$ Deno.Command|run execa execa.execa|execaSync|execaCommand|execaCommandSync|" +
			"$ zx.$ globalThis.$ cross-spawn cross-spawn.sync shelljs.exec node-pty.spawn " +
			".execSync|execFileSync|spawnSync", does: capability.Exec, when: not(isJQuery)},
		{
			names: "puppeteer.launch playwright.chromium.launch playwright.firefox.launch open", does: capability.Exec,
			detail: always("browser"),
		},

		{names: "Deno.env.get", does: capability.Env, detail: argument(0)},
		{names: "dotenv.config process.loadEnvFile", does: capability.Credentials, detail: always(".env")},
		{
			names:  "keytar.getPassword|findPassword|findCredentials|setPassword Bun.secrets.get",
			does:   capability.Credentials,
			detail: always("keychain"),
		},
		{names: "@azure/identity.* google-auth-library.GoogleAuth", does: capability.Credentials},
		{
			names: ".send", does: capability.Credentials, detail: always("browser cookies"),
			when: mentions("Network.getCookies Network.getAllCookies Storage.getCookies"),
		},
		{
			names:  "openai openai.OpenAI",
			does:   capability.Credentials,
			detail: always("OPENAI_API_KEY"),
			when:   not(hasNamed("apiKey")),
		},
		{
			names:  "@anthropic-ai/sdk @anthropic-ai/sdk.Anthropic",
			does:   capability.Credentials,
			detail: always("ANTHROPIC_API_KEY"),
			when:   not(hasNamed("apiKey")),
		},

		{names: "globalThis.eval|Function vm.runInContext|runInNewContext|runInThisContext|Script|compileFunction " +
			"node-serialize.unserialize process.dlopen", does: capability.DynamicCode},
		{
			names:  "globalThis.import",
			does:   capability.DynamicCode,
			detail: always("imports a download"),
			when:   startsWithURL,
		},
		{names: "process.setuid|seteuid|setgid|setegid sudo-prompt.exec", does: capability.Privilege},
	}
}

// normalJavaScriptName folds the many ways to reach one function, such as "node:fs/promises" and "fs.promises".
func normalJavaScriptName(name string) string {
	switch name = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(name, "node:"), "npm:"), ".default"); name {
	case "fs/promises", "fs.promises", "fs-extra", "graceful-fs":
		return "fs"
	case "dns/promises", "dns.promises":
		return "dns"
	case "globalThis.window", "globalThis.global", "globalThis.globalThis":
		return "globalThis"
	case "globalThis.process":
		return "process"
	case "globalThis.Bun", "bun":
		return "Bun"
	case "globalThis.Deno":
		return "Deno"
	case "puppeteer-core":
		return "puppeteer"
	case "playwright-core", "@playwright/test":
		return "playwright"
	}
	return name
}

// javaScriptPackage returns "@scope/name" for "@scope/name/file.js".
func javaScriptPackage(module string) string {
	name := signature.PackageName(module)
	if signature.HostOfURL(module) != "" {
		return name
	}
	parts := strings.SplitN(name, "/", 3)
	if strings.HasPrefix(name, "@") {
		if len(parts) < 2 || parts[0] == "@" {
			return ""
		}
		return parts[0] + "/" + parts[1]
	}
	if has(nodeStandardModules, parts[0]) || strings.Contains(name, ":") {
		return ""
	}
	return parts[0]
}

// isJQuery tells $("p") from the shell tag $`ls`.
func isJQuery(c *code, at site) bool {
	return at.name == "globalThis.$" && !c.tokens.At(at.open).Is("`")
}

func listeningAddress(c *code, at site) string {
	return signature.HostOfOperand(c.value(c.argumentIndex(at, 1, "host hostname")))
}
