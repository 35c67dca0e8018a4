version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nolintlint, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      ignore-rules: [colour, neighbour]
