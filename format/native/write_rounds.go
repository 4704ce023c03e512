package native

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"espalier/internal/digest"
	"espalier/tree"
)

// idLength is that of the digest in the ID of a version or a frozen text. Equal IDs mean equal content.
const idLength = 12

// shared has what rounds refer to by an ID, so that the file holds it only once.
type shared struct {
	versionIDs map[*tree.Version]string
	groups     map[digest.Sum]*versionGroup
	frozenIDs  map[tree.Frozen]string
	// frozen is in the order of the rounds.
	frozen []tree.Frozen
}

// versionGroup has the versions with the same classifications, by their IDs.
type versionGroup struct {
	classifications []string
	hasClasses      bool
	versions        map[string]*tree.Version
}

func sharedBy(rounds []tree.Round) *shared {
	s := &shared{
		versionIDs: map[*tree.Version]string{},
		groups:     map[digest.Sum]*versionGroup{},
		frozenIDs:  map[tree.Frozen]string{},
	}
	for _, round := range rounds {
		for _, run := range round.Runs {
			s.addVersion(run.Version)
			s.addVersion(run.Accepted)
		}
		if round.IsFinished() && s.frozenIDs[round.Frozen] == "" {
			s.frozenIDs[round.Frozen] = idOfFrozen(round.Frozen)
			s.frozen = append(s.frozen, round.Frozen)
		}
	}
	return s
}

func idOfFrozen(frozen tree.Frozen) string { return "f" + digest.Of(string(frozen)).Short(idLength) }

func (s *shared) addVersion(version *tree.Version) {
	if version == nil || s.versionIDs[version] != "" {
		return
	}
	hasClasses := version.Classes != nil
	key := digest.Of(version.Classifications...) + digest.Of(strconv.FormatBool(hasClasses))
	if s.groups[key] == nil {
		s.groups[key] = &versionGroup{version.Classifications, hasClasses, map[string]*tree.Version{}}
	}
	id := "v" + digest.Of(
		key.Short(idLength),
		digest.Of(version.Classes...).Short(idLength),
		digest.Of(version.Values...).Short(idLength),
		version.Digest.String(),
		version.Steps,
		version.Expected,
	).Short(idLength)
	s.versionIDs[version] = id
	s.groups[key].versions[id] = version
}

func (o *output) rounds(rounds []tree.Round, s *shared) {
	var l line
	for _, round := range rounds {
		item := mapping{}.
			with("suite", text(string(round.Suite))).
			with("id", literal(round.Number.String())).
			with("name", optional(round.Name)).
			with("build", optional(round.Build)).
			with("deleted", onOneLine(listOf(textsOfIDs(round.Deleted), text))).
			with("frozen", literal(s.frozenIDs[round.Frozen]))
		o.head(item, round.Comments, "runs", len(round.Runs))
		for _, run := range round.Runs {
			l = l[:0].withRun(run, s)
			o.line(l, run.Comments)
		}
	}
}

func (l line) withRun(run *tree.Run, s *shared) line {
	var extra []string
	for _, cell := range run.Extra {
		extra = append(extra, cell.Header, cell.Text)
	}
	return l.
		with("id", string(run.ID)).
		with("test", run.Test.String()).
		with("status", string(run.Status)).
		withNumber("state", run.FailedState).
		with("tester", run.Tester).
		with("date", run.Date).
		with("defect", run.Defect).
		with("comment", run.Comment).
		withCells("extra", extra).
		with("as", s.versionIDs[run.Version]).
		with("accepted", s.versionIDs[run.Accepted]).
		withCells("unseen", run.Unseen).
		withCells("after", textsOfIDs(run.After)).
		with("from", string(run.Origin))
}

func textsOfIDs(ids []tree.RunID) []string {
	texts := make([]string, len(ids))
	for i, id := range ids {
		texts[i] = string(id)
	}
	return texts
}

// versions sorts by content, so that the file does not depend on the order in which runs were added.
func (o *output) versions(s *shared) {
	groups := slices.SortedFunc(maps.Values(s.groups), func(a, b *versionGroup) int {
		return cmp.Or(
			slices.Compare(a.classifications, b.classifications),
			strings.Compare(strconv.FormatBool(a.hasClasses), strconv.FormatBool(b.hasClasses)),
		)
	})
	var l line
	for _, group := range groups {
		if group.hasClasses {
			names := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
			for _, name := range group.classifications {
				names.Content = append(names.Content, text(name))
			}
			o.head(mapping{}.with("classifications", names), nil, "items", len(group.versions))
		} else {
			o.texts(itemIndent, "- items:\n")
		}
		for _, id := range slices.Sorted(maps.Keys(group.versions)) {
			version := group.versions[id]
			l = l[:0].
				with("id", id).
				with("digest", version.Digest.String()).
				withCells("choices", version.Classes).
				withCells("values", version.Values).
				with("steps", version.Steps).
				with("expected", version.Expected)
			o.line(l, nil)
		}
	}
}

func (o *output) frozen(s *shared) {
	for _, frozen := range s.frozen {
		o.texts(itemIndent, "- id: ", s.frozenIDs[frozen], "\n")
		if content := string(frozen); fitsBlock(content) {
			o.texts(blockStart, "\n")
			o.indented(innerIndent, content)
		} else {
			o.texts(keyIndent, "text: ", string(appendScalar(nil, content)), "\n")
		}
	}
}
