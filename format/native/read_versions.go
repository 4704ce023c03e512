package native

import (
	"reflect"

	"go.yaml.in/yaml/v4"

	"espalier/tree"
)

var versionKeys = []string{"id", "digest", "choices", "values", "steps", "expected"}

func (r *reader) readVersions(list *yaml.Node) {
	r.versions = map[string]*tree.Version{}
	for _, item := range r.list(list) {
		fields := r.fields(item, "classifications", "items")
		group := &versionReader{
			reader:          r,
			classifications: r.texts(fields["classifications"]),
			hasClasses:      fields["classifications"] != nil,
			lists:           map[string][]string{},
		}
		r.versionGroups = append(r.versionGroups, group.classifications)
		items, _ := r.items(fields["items"])
		for item := range items {
			group.read(item)
		}
	}
}

// versionReader reads the versions that have the same classifications.
type versionReader struct {
	*reader
	classifications []string
	hasClasses      bool
	// lists lets the versions of a test share their classes and values, which take most of the memory.
	lists map[string][]string
}

func (r *versionReader) read(item *yaml.Node) {
	fields := r.lineFields(item, versionKeys)
	id := r.scalar(r.required(item, fields, "id"))
	version := &tree.Version{
		Classifications: r.classifications,
		Steps:           r.scalar(fields["steps"]),
		Expected:        r.scalar(fields["expected"]),
	}
	if digest := r.required(item, fields, "digest"); digest != nil {
		var err error
		version.Digest, err = tree.ParseDigest(r.scalar(digest))
		r.check(digest, err)
	}
	if r.hasClasses || fields["choices"] != nil {
		version.Classes = r.readList(fields["choices"])
	}
	if fields["values"] != nil {
		version.Values = r.readList(fields["values"])
	}
	if first := r.versions[id]; first != nil && !reflect.DeepEqual(first, version) {
		r.fail(item, "the version %s occurs twice; remove one", id)
	}
	r.versions[id] = version
}

// readList returns a text for each classification.
func (r *versionReader) readList(n *yaml.Node) []string {
	text := r.scalar(n)
	if known, isKnown := r.lists[text]; isKnown {
		return known
	}
	if text == "" {
		return make([]string, len(r.classifications))
	}
	cells := splitCells(text)
	if len(cells) != len(r.classifications) {
		r.fail(n, "this version has %d cells, but its group has %d classifications; "+
			"restore it from an earlier copy of the file", len(cells), len(r.classifications))
	}
	r.lists[text] = cells
	return cells
}

// readFrozen returns the frozen texts by their IDs.
func (r *reader) readFrozen(list *yaml.Node) map[string]tree.Frozen {
	texts := map[string]tree.Frozen{}
	for _, item := range r.list(list) {
		fields := r.fields(item, "id", "text")
		id := r.scalar(r.required(item, fields, "id"))
		if texts[id] != "" {
			r.fail(item, "the frozen text %s occurs twice; remove one", id)
		}
		texts[id] = tree.Frozen(r.scalar(r.required(item, fields, "text")))
		if own := idOfFrozen(texts[id]); len(id) == len(own) && id != own {
			r.editedFrozen = append(r.editedFrozen, texts[id])
			r.notes = append(r.notes, r.position(item).Problemf(
				"this copy of a finished round was edited; "+
					"its runs count as long as their texts were edited in the same way"))
		}
	}
	return texts
}
