version: "2"
run:
  build-tags: [ci, smoke]
  timeout: 20m
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - gocyclo
    - makezero
    - modernize
    - nilnesserr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - (*os.File).Close # of files that are only read; safefile checks its own
    gocyclo:
      min-complexity: 18
    depguard:
      # Data flows one way: file, tree, space, suite, order, report.
      rules:
        fyne-only-in-widgets:
          files: ["!**/ui/*.go", "!**/ui/board/*.go", "!**/ui/kit/*.go", "!**/ui/charts/*.go", "!**/cmd/espalier/*.go"]
          deny:
            - {pkg: fyne.io, desc: "only the window's widgets may use Fyne"}
        driver-only-in-main:
          files: ["!**/cmd/espalier/*.go"]
          deny:
            - {pkg: fyne.io/fyne/v2/app, desc: "the driver needs C headers, which tests must do without"}
        solver-only-in-space:
          files: ["!**/tree/space/*.go"]
          deny:
            - {pkg: github.com/go-air/gini, desc: "ask a space.Oracle"}
        rules-know-no-tree:
          files: ["**/tree/rule/*.go", "!$test"]
          deny:
            - {pkg: espalier/tree, desc: "names go through rule.Names"}
        verification-is-independent:
          files: ["**/tree/verify/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, espalier/tree$, espalier/tree/rule$]
        tree-comes-first:
          files: ["**/tree/**", "!$test"]
          deny:
            - {pkg: espalier/generator, desc: "generators depend on the tree"}
            - {pkg: espalier/prioritizer, desc: "prioritizers depend on the tree"}
            - {pkg: espalier/export, desc: "exports depend on the tree"}
            - {pkg: espalier/internal/usecase, desc: "use cases depend on the tree"}
        engine-sees-only-the-space:
          files: ["**/generator/**", "**/prioritizer/**", "!$test"]
          deny:
            - {pkg: espalier/tree/format, desc: "the engine works on a space"}
            - {pkg: espalier/tree/rule, desc: "the engine works on a space"}
            - {pkg: espalier/export, desc: "the engine works on a space"}
            - {pkg: espalier/internal/usecase, desc: "the engine works on a space"}
        nothing-depends-on-the-window:
          files: ["!**/ui/**", "!**/cmd/espalier/*.go"]
          deny:
            - {pkg: espalier/ui, desc: "only the window's program may import it"}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
