package inventory

// Kinds of file, in lower case.
const (
	shellProfiles = ".bashrc .bash_profile .zshrc .zshenv .zprofile .profile .envrc"
	taskFiles     = "makefile gnumakefile justfile .justfile"
	// proseExtensions and proseFiles are read as Markdown is.
	proseExtensions = "md markdown mdx mdc txt text rst adoc asciidoc org"
	proseFiles      = "readme license licence copying notice authors contributors changelog codeowners version " +
		".cursorrules .windsurfrules .clinerules"
	// copyExtensions follow the real one, as in "deploy.sh.tmpl".
	copyExtensions = "tmpl template tpl j2 jinja jinja2 hbs mustache ejs in example sample dist bak old orig"
	// inertExtensions are binary files that hold no code to run: images, fonts, sound, documents and tables.
	inertExtensions = "png jpg jpeg gif webp avif ico icns bmp tif tiff heic psd ttf otf ttc woff woff2 eot " +
		"mp3 mp4 m4a mov wav ogg flac webm pdf docx xlsx pptx dotx potx odt ods odp key parquet csv tsv ds_store"
)

// programMagic starts a program, whatever its name: ELF, Windows, Mach-O, WebAssembly or a script.
var programMagic = [...]string{"\x7fELF", "MZ", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "\x00asm", "#!"}
