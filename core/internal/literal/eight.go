package literal

// Eight holds eight bytes of a text, so that a search can test them at once.
type Eight uint64

const everyByte Eight = 0x0101010101010101

// EightAt returns the bytes from an offset on. The compiler makes one load of this.
func EightAt(text string, at int) Eight {
	b := text[at : at+8]
	return Eight(b[0]) | Eight(b[1])<<8 | Eight(b[2])<<16 | Eight(b[3])<<24 |
		Eight(b[4])<<32 | Eight(b[5])<<40 | Eight(b[6])<<48 | Eight(b[7])<<56
}

// IsASCII reports whether all of the bytes are ASCII.
func (e Eight) IsASCII() bool { return e&(0x80*everyByte) == 0 }

// HasBelow reports whether any of the bytes is less than an ASCII character.
func (e Eight) HasBelow(c byte) bool { return !((e - Eight(c)*everyByte) &^ e).IsASCII() }
