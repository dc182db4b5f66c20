package inventory

// Kinds of file, in lower case.
const (
	// otherCodeExtensions and otherCodeFiles hold code in a language that is not analysed.
	otherCodeExtensions = "rb rake pl pm php go rs java kt kts scala groovy swift m mm c cc cpp cs csx fs fsx " +
		"lua r jl dart ex exs erl hs clj nim zig tcl exp awk fish nu csh bat cmd vbs wsf applescript scpt ahk " +
		"ipynb vue svelte coffee mk gradle pth"
	otherCodeFiles = "makefile gnumakefile justfile rakefile"
	// inertExtensions are binary files that hold no code to run: images, fonts, sound, documents and tables.
	inertExtensions = "png jpg jpeg gif webp avif ico icns bmp tif tiff heic psd ttf otf ttc woff woff2 eot " +
		"mp3 mp4 m4a mov wav ogg flac webm pdf docx xlsx pptx dotx potx odt ods odp key parquet csv tsv ds_store"
)

// programMagic starts a program, whatever its name: ELF, Windows, Mach-O, WebAssembly or a script.
var programMagic = [...]string{"\x7fELF", "MZ", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "\x00asm", "#!"}
