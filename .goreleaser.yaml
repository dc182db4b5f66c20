version: 2
project_name: skillvet

before:
  hooks:
    - go run .ci/notices.go THIRD_PARTY_NOTICES
    # Built as the release is, so that both share one compilation.
    - >-
      sh -c 'mkdir -p .completions && for shell in bash zsh fish powershell;
      do CGO_ENABLED=0 go run -trimpath ./cmd/skillvet completion $shell > .completions/skillvet.$shell || exit; done &&
      mv .completions/skillvet.powershell .completions/skillvet.ps1'

builds:
  - id: skillvet
    main: ./cmd/skillvet
    env: [CGO_ENABLED=0]
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64, wasip1_wasm]
    flags: [-trimpath]
    # A snapshot has no tag of its own, and keeps the version in core/version.go.
    ldflags:
      - -s -w {{ if not .IsSnapshot }}-X github.com/skillvet/skillvet/core.Version={{ .Version }}{{ end }}
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  # No version in the name, so that releases/latest/download/NAME always works.
  - name_template: "{{ .ProjectName }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - THIRD_PARTY_NOTICES
      - README.md
      - docs/*
      - src: .completions/*
        dst: completions
        strip_parent: true

checksum:
  name_template: checksums.txt

release:
  prerelease: auto
