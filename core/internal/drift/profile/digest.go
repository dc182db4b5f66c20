package profile

import (
	"crypto/sha256"
	"encoding/hex"
)

// Digest returns the SHA-256 of a text, in hexadecimal.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// ShortDigits is the length of a short digest, in hexadecimal digits: 128 bits.
const ShortDigits = 32

// ShortDigest returns the first [ShortDigits] of a [Digest].
func ShortDigest(text string) string { return Digest(text)[:ShortDigits] }
