package signature

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/command"
)

// anonymousHosts let anyone publish without a name, or hide where a link leads. Their subdomains count too.
const anonymousHosts = "pastebin.com paste.ee paste.rs pastes.io hastebin.com dpaste.com dpaste.org rentry.co " +
	"rentry.org glot.io ghostbin.com termbin.com ix.io sprunge.us 0x0.st transfer.sh file.io catbox.moe temp.sh " +
	"gist.github.com gist.githubusercontent.com cdn.discordapp.com ngrok.io ngrok.app ngrok-free.app " +
	"trycloudflare.com loca.lt serveo.net webhook.site bit.ly tinyurl.com t.co t.ly is.gd v.gd cutt.ly rb.gy " +
	"shorturl.at rebrand.ly ow.ly goo.gl tiny.cc"

// ConcernOf judges the address of a download. Without a scheme, a downloader starts in plain HTTP.
func ConcernOf(address string) capability.Concern {
	host := HostOfOperand(address)
	// A skill that teaches security writes "attacker.com" where no real attacker would.
	name, _, _ := strings.Cut(host, ".")
	if host == "" || IsLoopback(host) || has("attacker evil malicious", name) && strings.Count(host, ".") == 1 {
		return capability.NoConcern
	}
	for domain, more := host, true; more; _, domain, more = strings.Cut(domain, ".") {
		if has(anonymousHosts, domain) {
			return capability.AnonymousHost
		}
	}
	switch scheme, _, _ := strings.Cut(strings.ToLower(address), "://"); {
	case strings.Trim(host, "0123456789.") == "":
		return capability.IPAddress
	case !has("https ftps sftp", scheme) && !strings.HasPrefix(address, Unknown):
		return capability.PlainHTTP
	}
	return capability.NoConcern
}

// DownloadConcern judges the address that a downloader is given.
func DownloadConcern(a command.Arguments) capability.Concern {
	addresses := command.Texts(append(a.Values("--url -uri"), a.Operands...))
	// The value of a flag that is not known to take one may look like a bare host.
	if i := slices.IndexFunc(addresses, func(text string) bool { return strings.Contains(text, "://") }); i >= 0 {
		return ConcernOf(addresses[i])
	}
	if len(addresses) != 1 {
		return capability.NoConcern
	}
	return ConcernOf(addresses[0])
}

// minEncodedBytes is the length of "cm0gLXJmIH4=", which is "rm -rf ~".
const minEncodedBytes = 12

// DecodeLiteral returns the text that a literal in hex, base64 or base32 holds. The text is "" if
// it is compressed. A placeholder such as "PAYLOAD" or "aGVsbG8..." decodes to neither.
func DecodeLiteral(encoded string) (text string, ok bool) {
	encoded = strings.Join(strings.Fields(strings.ReplaceAll(encoded, `\x`, "")), "")
	if len(encoded) < minEncodedBytes {
		return "", false
	}
	for _, decode := range []func(string) ([]byte, error){
		hex.DecodeString,
		base64.RawStdEncoding.DecodeString,
		base32.StdEncoding.WithPadding(base32.NoPadding).DecodeString,
	} {
		decoded, err := decode(strings.TrimRight(encoded, "="))
		if err != nil {
			continue
		}
		// PowerShell takes UTF-16, in which every second byte of a command is zero.
		text = strings.ReplaceAll(string(decoded), "\x00", "")
		if isCompressed(text) {
			return "", true
		}
		isControl := func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }
		if text != "" && utf8.ValidString(text) && !strings.ContainsFunc(text, isControl) {
			return text, true
		}
	}
	return "", false
}

// isCompressed knows gzip, zlib, bzip2 and xz.
func isCompressed(data string) bool {
	return slices.ContainsFunc([]string{"\x1f\x8b", "\x78\x9c", "\x78\xda", "BZh", "\xfd7zXZ"},
		func(magic string) bool { return strings.HasPrefix(data, magic) })
}

// EncodedText returns what a command turns from base64 or hex back into text, given its standard
// input. It reports false for a command that decodes nothing.
func EncodedText(a command.Arguments, input string) (string, bool) {
	const fewestEscapes = 6
	switch {
	case has("base64 base32 openssl", a.Program):
		return input, a.HasFlag("-d -D --decode")
	case a.Program == "xxd":
		return input, a.HasFlag("-r")
	case has("echo printf", a.Program) && len(a.Operands) > 0:
		last := a.Operands[len(a.Operands)-1].Text
		return last, strings.Count(last, `\x`) >= fewestEscapes
	}
	return "", false
}
