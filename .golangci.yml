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
    - lll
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
    gocritic:
      enabled-checks: [initClause]
    lll:
      line-length: 120
      tab-width: 4
    depguard:
      rules:
        # A folder imports only the folders below it; docs/architecture.md has the order.
        ui:
          files: ["${base-path}/ui/**", "!$test"]
          list-mode: lax
          allow: [espalier/ui, espalier/workflow, espalier/export, espalier/draw, espalier/analysis, espalier/generator, espalier/prioritizer, espalier/engine, espalier/format, espalier/tree, espalier/assets, espalier/internal]
          deny: &upward [{pkg: espalier/, desc: "a folder imports only the folders below it"}]
        workflow:
          files: ["${base-path}/workflow/**", "!$test"]
          list-mode: lax
          allow: [espalier/workflow, espalier/export, espalier/draw, espalier/analysis, espalier/generator, espalier/prioritizer, espalier/engine, espalier/format, espalier/tree, espalier/assets, espalier/internal]
          deny: *upward
        export:
          files: ["${base-path}/export/**", "!$test"]
          list-mode: lax
          allow: [espalier/export, espalier/draw, espalier/analysis, espalier/generator, espalier/prioritizer, espalier/engine, espalier/format, espalier/tree, espalier/assets, espalier/internal]
          deny: *upward
        draw:
          files: ["${base-path}/draw/**", "!$test"]
          list-mode: lax
          allow: [espalier/draw, espalier/analysis, espalier/generator, espalier/prioritizer, espalier/engine, espalier/format, espalier/tree, espalier/assets, espalier/internal]
          deny: *upward
        analysis:
          files: ["${base-path}/analysis/**", "!$test"]
          list-mode: lax
          allow: [espalier/analysis, espalier/generator, espalier/prioritizer, espalier/engine, espalier/format, espalier/tree, espalier/assets, espalier/internal]
          deny: *upward
        generator:
          files: ["${base-path}/generator/**", "!$test"]
          list-mode: lax
          allow: [espalier/generator, espalier/prioritizer, espalier/engine, espalier/format, espalier/tree, espalier/assets, espalier/internal]
          deny: *upward
        prioritizer:
          files: ["${base-path}/prioritizer/**", "!$test"]
          list-mode: lax
          allow: [espalier/prioritizer, espalier/engine, espalier/format, espalier/tree, espalier/assets, espalier/internal]
          deny: *upward
        engine:
          files: ["${base-path}/engine/**", "!$test"]
          list-mode: lax
          allow: [espalier/engine, espalier/format, espalier/tree, espalier/assets, espalier/internal]
          deny: *upward
        format:
          files: ["${base-path}/format/**", "!$test"]
          list-mode: lax
          allow: [espalier/format, espalier/tree, espalier/assets, espalier/internal]
          deny: *upward
        tree:
          files: ["${base-path}/tree/**", "!$test"]
          list-mode: lax
          allow: [espalier/tree, espalier/assets, espalier/internal]
          deny: *upward
        assets:
          files: ["${base-path}/assets/**", "!$test"]
          list-mode: lax
          allow: [espalier/assets, espalier/internal]
          deny: *upward
        internal:
          files: ["${base-path}/internal/**", "!$test"]
          list-mode: lax
          allow: [espalier/internal]
          deny: *upward
        fyne-only-in-widgets:
          files: ["**/*.go", "!${base-path}/ui/**", "!${base-path}/cmd/espalier/*.go"]
          deny:
            - {pkg: fyne.io, desc: "only the window's widgets may use Fyne"}
        editor-has-no-widgets:
          files: ["${base-path}/ui/editor/**"]
          deny:
            - {pkg: fyne.io, desc: "the window's state is tested without Fyne"}
        driver-only-in-main:
          files: ["**/*.go", "!${base-path}/cmd/espalier/*.go"]
          deny:
            - {pkg: fyne.io/fyne/v2/app, desc: "the driver needs C headers, which tests must do without"}
        solver-only-in-space:
          files: ["**/*.go", "!${base-path}/engine/space/*.go"]
          deny:
            - {pkg: github.com/go-air/gini, desc: "ask a space.Oracle"}
        logic-only-in-space:
          files: ["**/*.go", "!${base-path}/engine/space/*.go"]
          deny:
            - {pkg: espalier/engine/logic, desc: "ask a space.Oracle"}
        rules-know-no-tree:
          files: ["${base-path}/tree/rule/*.go", "!$test"]
          deny:
            - {pkg: espalier/tree, desc: "names go through rule.Names"}
        verification-is-independent:
          files: ["${base-path}/engine/verify/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, espalier/tree$, espalier/tree/goal$, espalier/tree/rule$]
        methods-see-only-the-space:
          files: ["${base-path}/generator/**", "${base-path}/prioritizer/**", "!$test"]
          deny:
            - {pkg: espalier/format, desc: "methods work on a space"}
            - {pkg: espalier/tree/rule, desc: "methods work on a space"}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
