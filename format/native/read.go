// Package native reads and writes .espalier documents. docs/format.md describes them.
package native

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/rule"
)

const (
	// Extension ends the name of a document.
	Extension = ".espalier"
	// MaxFileSize is the largest file, in bytes, that Espalier opens or saves.
	MaxFileSize = 256 << 20
	version     = 2
)

// Read parses a document. root arrives with the file's place and a title to fall back on.
func Read(root *tree.Node, text string, renames Renames) (*tree.Document, []tree.Problem, error) {
	r := &reader{
		file:     root.Position.File,
		text:     text,
		doc:      &tree.Document{Root: root},
		lastNode: root.ID,
		renames:  renames,
	}
	top := r.parse()
	if top != nil {
		r.readDocument(top)
	}
	if len(r.errs) > 0 {
		return nil, nil, errors.Join(r.errs...)
	}
	if len(r.missing) > 0 {
		return nil, nil, &MissingError{r.missing}
	}
	return r.doc, r.notes, nil
}

func (r *reader) parse() *yaml.Node {
	if rest, found := skim(r.text); len(found.stretches)+len(found.blocks) > 0 {
		top := r.parseYAML(rest)
		if top != nil {
			if after, ok := found.attach(top); ok {
				r.stretches = after
				return top
			}
		}
		r.errs = nil
	}
	return r.parseYAML(r.text)
}

// maxItems keeps the YAML parser, which has no limit of its own, within some gigabytes.
const maxItems = 5_000_000

func (r *reader) parseYAML(text string) *yaml.Node {
	if items := strings.Count(text, ",") + strings.Count(text, "- ") + strings.Count(text, ":"); items > maxItems {
		r.fail(&yaml.Node{Line: 1},
			"the file has about %s keys and items besides its one-line tests and runs, and the limit is %s; split it",
			wording.Number(items), wording.Number(maxItems))
		return nil
	}
	var file, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	err := decoder.Decode(&file)
	if err == nil {
		err = decoder.Decode(&second)
		if err == nil {
			r.fail(&second, "a second YAML document starts here; a file holds only one")
		} else if errors.Is(err, io.EOF) {
			r.endComment = gatherComments(&file)
			return file.Content[0]
		}
	}
	if syntax, ok := errors.AsType[*yaml.LoadError](err); ok {
		r.failSyntax(syntax)
	} else if err != nil {
		r.fail(&yaml.Node{Line: 1}, "there is no document here; one starts with \"espalier: %d\"", version)
	}
	return nil
}

func (r *reader) failSyntax(err *yaml.LoadError) {
	at := err.Mark
	cause := err.Message
	if err.ContextMsg != "" && err.ContextMark.Line > 0 && err.ContextMark.Line != at.Line {
		cause += " (" + err.ContextMsg + " that starts at " + err.ContextMark.String() + ")"
	}
	r.fail(&yaml.Node{Line: max(at.Line, 1), Column: at.Column},
		"this is not valid YAML: %s; check the indentation and brackets, "+
			"and put quotes around text with : # [ ] { } or commas", cause)
}

func (r *reader) readDocument(top *yaml.Node) {
	// A newer document has keys that we do not know, so its version must be the first error.
	if !r.checkVersion(top) {
		return
	}
	root := r.doc.Root
	fields := r.fields(top, "espalier", "name", "description", "parts", "tree", "rules", "groups",
		"steps", "expected", "duration", "criteria", "mark_bad_input", "last_test", "last_exported",
		"former_columns", "log", "history", "suites", "rounds", "versions", "frozen")
	if name := r.scalar(fields["name"]); name != "" {
		root.Name = name
	}
	root.Description = r.scalar(fields["description"])
	root.Comments = commentsOf(top)
	if r.endComment != "" {
		root.Comments = withComment(root.Comments, endKey, tree.Comment{Above: r.endComment})
	}
	r.listParts(fields["parts"])
	root.Children = r.readBranches(fields["tree"], 1)
	r.readUnusedParts()
	if len(r.errs) > 0 {
		return
	}
	if err := root.Validate(); err != nil {
		r.errs = append(r.errs, err)
		return
	}
	r.index = tree.NewIndex(root)
	r.doc.Rules = r.readRulesOfParts(r.index)
	for _, item := range r.list(fields["rules"]) {
		r.doc.Rules = append(r.doc.Rules, r.readRule(item, "", r.index))
	}
	for _, item := range r.list(fields["groups"]) {
		r.doc.Groups = append(r.doc.Groups, r.readGroup(item))
	}
	if steps := fields["steps"]; steps != nil {
		r.doc.Steps = tree.Template{Text: r.scalar(steps), Position: r.position(steps)}
	}
	for _, item := range r.list(fields["expected"]) {
		r.doc.Expectations = append(r.doc.Expectations, r.readExpectation(item))
	}
	r.doc.Duration = r.duration(fields["duration"])
	r.doc.Criteria = r.readCriteria(fields["criteria"])
	r.doc.MarksBadInput = r.boolean(fields["mark_bad_input"], false)
	r.doc.LastTest = r.testID(fields["last_test"])
	r.doc.LastExported = r.testID(fields["last_exported"])
	r.doc.FormerColumns = r.doc.WithFormerColumns(r.texts(fields["former_columns"])...)
	r.readVersions(fields["versions"])
	r.readRounds(fields["rounds"], r.readFrozen(fields["frozen"]))
	r.applyRenames(fields["suites"])
	root.Evidence = r.readEvidence(fields["log"], fields["history"])
	r.readSuites(fields["suites"])
	if len(r.errs)+len(r.missing) == 0 {
		r.uniteTests()
		r.enterRuns()
	}
	if r.format == 1 { // it did not record exports
		r.doc.LastExported = r.doc.LastTest
	}
}

func (r *reader) checkVersion(top *yaml.Node) bool {
	const maxVersion = 1 << 30 // any version that fits in an int on every system
	value := valueOf(top, "espalier")
	if value == nil {
		r.fail(top, "the format version is missing; start the file with \"espalier: %d\"", version)
		return false
	}
	r.format = r.integer(value, maxVersion)
	if r.format > version {
		r.fail(value,
			"this document has format %d, but this Espalier reads only formats up to %d; install a newer one",
			r.format, version)
	}
	return len(r.errs) == 0
}

func (r *reader) readRule(item *yaml.Node, part string, index *tree.Index) tree.Rule {
	read := tree.Rule{Part: part, Enabled: true, Comments: commentsOf(item)}
	text := item
	if item.Kind == yaml.MappingNode {
		fields := r.fields(item, "name", "rule", "enabled", "requirements")
		read.Name = r.scalar(fields["name"])
		read.Enabled = r.boolean(fields["enabled"], true)
		read.Requirements = r.texts(fields["requirements"])
		text = r.required(item, fields, "rule")
	}
	if text != nil {
		read.Text = r.ruleText(text)
		read.Bind(index, r.locator(text, read.Text))
	}
	return read
}

func (r *reader) readExpectation(item *yaml.Node) tree.Expectation {
	read := tree.Expectation{When: tree.Rule{Enabled: true, Position: r.position(item), Comments: commentsOf(item)}}
	if item.Kind != yaml.MappingNode {
		read.Result = r.scalar(item)
		return read
	}
	fields := r.fields(item, "when", "result")
	read.Result = r.scalar(r.required(item, fields, "result"))
	if when := fields["when"]; !isEmpty(when) {
		read.When.Text = r.ruleText(when)
		read.When.Parse(rule.Parse, r.index, r.locator(when, read.When.Text))
	}
	return read
}

func (r *reader) ruleText(text *yaml.Node) string {
	if text != nil && (text.Kind == yaml.SequenceNode || isTagged(text)) {
		r.fail(text,
			"YAML reads a rule that starts with [ or ! as something else; put 'single quotes' around the rule")
		return ""
	}
	return strings.TrimSpace(r.scalar(text))
}

// locator returns the function that finds a byte of a rule's text in the file.
func (r *reader) locator(scalar *yaml.Node, text string) func(offset int) tree.Position {
	return func(offset int) tree.Position { return r.within(scalar, text[:offset]) }
}

func (r *reader) readGroup(item *yaml.Node) tree.StrengthGroup {
	fields := r.fields(item, "strength", "classifications")
	group := tree.StrengthGroup{Position: r.position(item), Comments: commentsOf(item)}
	group.Strength = r.integer(r.required(item, fields, "strength"), tree.MaxStrength)
	for _, name := range r.list(r.required(item, fields, "classifications")) {
		group.Classifications = append(group.Classifications, r.classification(name))
	}
	return group
}

func (r *reader) classification(name *yaml.Node) tree.NodeID {
	id, err := r.index.Classification(r.scalar(name))
	r.check(name, err)
	return id
}
