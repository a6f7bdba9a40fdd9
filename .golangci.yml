version: "2"

run:
  allow-parallel-runners: true

linters:
  # On top of errcheck, govet, ineffassign, staticcheck and unused. Left out on purpose: unconvert,
  # because float64(a*b) is what stops a fused multiply-add, and the linters that object to short
  # names, literal numbers and integer conversions, which numeric code is made of.
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - nilerr
    - nolintlint
    - revive
    - usetesting
    - wastedassign
  settings:
    gocritic:
      disabled-checks:
        - ifElseChain
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: error-return
        - name: exported
          arguments: [disable-stuttering-check]
        - name: indent-error-flow
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-naming
    staticcheck:
      checks:
        - all
        - -ST1005 # Errors begin with the name of the field at fault, capital and all.
        - -QF1001 # !(x > 0) is true of NaN, and x <= 0 is not.
        - -QF1008 # Naming an embedded field is often clearer.
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
