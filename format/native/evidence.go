package native

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"espalier/tree"
)

// The counts of two classifications are one text. It has a group for each class of the one that is listed first,
// and in each group a number for each class of the other.
const groupSeparator = "|"

// withEvidence adds the keys "log" and "history", with what still holds of them.
func (m mapping) withEvidence(index *tree.Index, evidence tree.Evidence) mapping {
	return m.with("log", logNode(index, evidence.Log)).with("history", historyNode(index, evidence.History))
}

func logNode(index *tree.Index, log *tree.Log) *yaml.Node {
	if log == nil {
		return nil
	}
	columns := log.Columns(func(place tree.LogPlace) bool { return log.Holds(index, place) })
	if len(columns) == 0 {
		return nil
	}
	pathOf := func(column []tree.LogPlace) *yaml.Node {
		return text(index.Path(log.Classes[column[0]].Classification))
	}
	counts := &yaml.Node{Kind: yaml.SequenceNode}
	for i, column := range columns {
		var classes, pairs mapping
		for _, place := range column {
			classes = append(classes, text(index.Node(log.Classes[place].Class).Name), countNode(log.Count(place)))
		}
		for _, earlier := range columns[:i] {
			pairs = append(pairs, pathOf(earlier), literal(pairsText(log, earlier, column)))
		}
		item := mapping{}.with("classification", pathOf(column)).with("classes", classes.flow())
		if len(pairs) > 0 {
			item = item.with("with", pairs.block())
		}
		counts.Content = append(counts.Content, item.block())
	}
	return mapping{}.
		with("file", optional(log.File)).
		with("sessions", countNode(log.Sessions)).
		with("counts", counts).
		block()
}

func countNode(count int) *yaml.Node { return literal(strconv.Itoa(count)) }

func pairsText(log *tree.Log, earlier, later []tree.LogPlace) string {
	var words []string
	for _, a := range earlier {
		words = append(words, groupSeparator)
		for _, b := range later {
			words = append(words, strconv.Itoa(log.Together(a, b)))
		}
	}
	return strings.Join(words[1:], " ")
}

func historyNode(index *tree.Index, history []tree.ClassHistory) *yaml.Node {
	history = slices.DeleteFunc(slices.Clone(history), func(h tree.ClassHistory) bool { return !h.Holds(index) })
	return listOf(history, func(h tree.ClassHistory) *yaml.Node {
		return mapping{}.
			with("classification", text(index.Path(index.Parent(h.Class).ID))).
			with("class", text(index.Node(h.Class).Name)).
			with("runs", countNode(h.Runs)).
			with("failed", countNode(h.Failed)).
			with("error", literal(index.Node(h.Class).Error.String())).
			flow()
	})
}

// readEvidence follows the renames that the reader knows of. What names no node of the tree is left out, with a note.
func (r *reader) readEvidence(log, history *yaml.Node) tree.Evidence {
	evidence := tree.Evidence{Log: r.readLog(log)}
	for _, item := range r.list(history) {
		fields := r.fields(item, "classification", "class", "runs", "failed", "error")
		read := tree.ClassHistory{
			Runs:   r.count(r.required(item, fields, "runs")),
			Failed: r.count(r.required(item, fields, "failed")),
		}
		if rate := r.required(item, fields, "error"); rate != nil {
			weight, err := tree.Error.Parse(r.scalar(rate))
			r.check(rate, err)
			read.Error = weight.Value
		}
		classification, _ := r.classificationOf(r.scalar(r.required(item, fields, "classification")))
		read.Class = r.evidentClass(classification, r.required(item, fields, "class"))
		if read.Class != 0 {
			evidence.History = append(evidence.History, read)
		}
	}
	return evidence
}

// evidentClass returns the class that has or had a name, or zero.
func (r *reader) evidentClass(classification tree.NodeID, at *yaml.Node) tree.NodeID {
	if classification == 0 {
		return 0
	}
	name := r.scalar(at)
	if renamed := r.renamed[oldName{classification, name}]; renamed != nil {
		return renamed.ID
	}
	classes := r.index.Node(classification).Children
	if i := slices.IndexFunc(classes, func(class *tree.Node) bool { return class.Name == name }); i >= 0 {
		return classes[i].ID
	}
	return 0
}

func (r *reader) count(n *yaml.Node) int {
	if n == nil {
		return 0
	}
	return r.countIn(n, r.scalar(n))
}

func (r *reader) countIn(at *yaml.Node, word string) int {
	count, err := strconv.Atoi(word)
	if err != nil || count < 0 || float64(count) > tree.MaxWeight {
		r.fail(at, "expected a count, which is a whole number from 0 up, not %q", word)
		return 0
	}
	return count
}

// writtenColumn is an item of a log's counts.
type writtenColumn struct {
	path        string
	item, pairs *yaml.Node
	first       tree.LogPlace
	classes     []tree.LoggedClass
	counts      []int
}

func (r *reader) readLog(n *yaml.Node) *tree.Log {
	if isEmpty(n) {
		return nil
	}
	fields := r.fields(n, "file", "sessions", "counts")
	var columns []writtenColumn
	var classes []tree.LoggedClass
	for _, item := range r.list(fields["counts"]) {
		column := r.readLogColumn(item)
		column.first = tree.LogPlace(len(classes))
		if slices.ContainsFunc(columns, func(other writtenColumn) bool { return other.path == column.path }) {
			r.fail(item, "the log has the counts of %q twice; remove one", column.path)
		}
		columns = append(columns, column)
		classes = append(classes, column.classes...)
		if len(classes) > tree.MaxLoggedClasses || len(columns) > tree.MaxLoggedClasses {
			r.fail(item, "a log may have the counts of at most %d classes", tree.MaxLoggedClasses)
			return nil
		}
	}
	log := tree.NewLog(r.scalar(fields["file"]), classes)
	log.Sessions = r.count(r.required(n, fields, "sessions"))
	for i, column := range columns {
		for offset, count := range column.counts {
			place := column.first + tree.LogPlace(offset)
			log.CountsOf(place)[place] = count
			if count > log.Sessions || log.Sessions == 0 {
				r.fail(column.item, "these counts do not fit the %d sessions of the log; %s", log.Sessions, countAgain)
				return nil
			}
		}
		r.readPairs(log, columns[:i], column)
	}
	return log
}

const countAgain = "restore them, or delete the key \"log\" and take usage from the log again"

func (r *reader) readLogColumn(item *yaml.Node) writtenColumn {
	fields := r.fields(item, "classification", "classes", "with")
	column := writtenColumn{item: item, path: r.scalar(r.required(item, fields, "classification"))}
	column.pairs = r.as(fields["with"], yaml.MappingNode, "expected classifications and their counts here")
	classes := r.as(r.required(item, fields, "classes"), yaml.MappingNode, "expected classes and their counts here")
	if classes == nil {
		return column
	}
	classification, err := r.classificationOf(column.path)
	if err != nil {
		r.noteLostCounts(item, column.path)
	}
	for pair := range slices.Chunk(classes.Content, 2) {
		class := r.evidentClass(classification, pair[0])
		if class == 0 && err == nil {
			r.noteLostCounts(pair[0], column.path+" = "+pair[0].Value)
		}
		column.classes = append(column.classes, tree.LoggedClass{Classification: classification, Class: class})
		column.counts = append(column.counts, r.count(pair[1]))
	}
	return column
}

func (r *reader) noteLostCounts(at *yaml.Node, name string) {
	r.notes = append(r.notes, r.position(at).Problemf("the log has counts for %q, which is not in the tree, "+
		"so they are left out; if it was renamed, rename it throughout the log too", name))
}

// readPairs reads the counts that a column shares with each one before it.
func (r *reader) readPairs(log *tree.Log, earlier []writtenColumn, column writtenColumn) {
	for _, other := range earlier {
		var written *yaml.Node
		if column.pairs != nil {
			written = valueOf(column.pairs, other.path)
		}
		if written == nil {
			r.fail(column.item, "the counts of %q with %q are missing; %s", column.path, other.path, countAgain)
			return
		}
		groups := strings.Split(r.scalar(written), groupSeparator)
		isMisshapen := func(group string) bool { return len(strings.Fields(group)) != len(column.classes) }
		if len(groups) != len(other.classes) || slices.ContainsFunc(groups, isMisshapen) {
			r.fail(written, "expected %d groups of %d counts here; %s",
				len(other.classes), len(column.classes), countAgain)
			return
		}
		for a, group := range groups {
			for b, word := range strings.Fields(group) {
				count := r.countIn(written, word)
				if count > min(other.counts[a], column.counts[b]) {
					r.fail(written, "a pair here has more sessions than one of its classes; %s", countAgain)
				}
				log.CountsOf(column.first + tree.LogPlace(b))[other.first+tree.LogPlace(a)] = count
			}
		}
	}
}
