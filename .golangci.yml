version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nolintlint, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    errorlint:
      # A reader's io.EOF is never wrapped.
      comparison: false
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
