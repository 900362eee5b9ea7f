version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    misspell:
      ignore-rules: [initialise]
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: assistant/grammar/(french|portuguese|spanish)\.go # these are not English
        linters: [misspell]
formatters:
  enable: [gofmt]
