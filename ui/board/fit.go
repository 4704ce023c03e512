package board

import (
	"slices"

	"espalier/draw/diagram"
	"espalier/draw/paint"
)

const (
	// comfortableZoom is how far the board zooms out before it prefers the compact layout, or scrolling.
	comfortableZoom = 0.8
	// The board goes further if that shows the whole tree: by itself, and when it is asked to fit the tree.
	smallestFirstZoom, smallestFitZoom = 0.7, 0.6
)

// fitting is how far the board chooses the zoom and the layout by itself.
type fitting struct {
	// isDue asks for a choice at the next drawing. While followsSize is set, so does a change of size.
	isDue, followsSize bool
	size               paint.Point
	// isLayoutChosen says that the user has picked the layout. isLayoutInUse says that they have edited the tree in it.
	isLayoutChosen, isLayoutInUse bool
}

func (f *fitting) startOver() {
	*f = fitting{isDue: true, followsSize: true, isLayoutChosen: f.isLayoutChosen}
}

// form is how the tree is laid out. Its zero value is the wide layout.
type form struct {
	compactHeight float32
	// hidesFigures shows weights only as colours, where that lets the whole tree fit.
	hidesFigures bool
}

// arrangement is a layout at a zoom.
type arrangement struct {
	form
	zoom float32
}

// IsCompact reports whether the tree is shown in the compact layout.
func (b *Board) IsCompact() bool { return b.form.compactHeight > 0 }

// SetCompact picks the layout, until another document is opened.
func (b *Board) SetCompact(compact bool) {
	b.form = form{}
	if compact {
		b.form.compactHeight = b.treeRoom().Y
	}
	b.fitting.isLayoutChosen = true
	b.fitting.startOver()
	b.layOut()
	b.Refresh()
	b.OnRearranged()
}

// Fit shows the whole tree, or else as much of it as can be read.
func (b *Board) Fit() {
	if b.isPlain {
		return
	}
	b.fitting.isLayoutInUse = false
	fits := b.fit(smallestFitZoom, smallestFirstZoom)
	b.Refresh()
	if !fits {
		b.host.ShowHint("The tree is too large to fit and stay readable. Use the minimap, or show one branch alone.")
	}
}

// fitIfDue chooses the zoom and the layout for a new tree or a new size.
func (b *Board) fitIfDue() {
	f := &b.fitting
	size := paint.Point{X: b.areas.whole.W, Y: b.areas.whole.H}
	isDue := f.isDue || f.followsSize && f.size != size
	if !isDue || size.Y <= 0 || b.isPlain || !b.Visible() {
		return
	}
	b.fit(smallestFirstZoom, comfortableZoom)
	if b.hasTable() && !b.IsCompact() {
		b.scrollTree.By(b.layout.Size.Y) // to the leaves
	}
	if b.editor.Node() != nil {
		b.revealSelection()
	}
}

// growIfTooWide lets a compact tree that has just become too wide use all the height, if it then fits again.
func (b *Board) growIfTooWide() {
	room := b.treeRoom()
	if !b.IsCompact() || b.hasMinimap() || b.isPlain || b.layout.Size.X*b.zoom <= room.X {
		return
	}
	higher := b.form
	higher.compactHeight = room.Y / b.zoom
	if fitsInto(b.sizeIn(higher), b.zoom, room) {
		b.form = higher
		b.layOut()
	}
}

// fit shows the whole tree at no less than the smallest zoom, or otherwise a part of it. It reports which.
func (b *Board) fit(smallest, otherwise float32) bool {
	chosen, fits := b.wholeArrangement(smallest)
	if !fits {
		chosen = b.partialArrangement(otherwise)
	}
	if chosen.form != b.form {
		b.form = chosen.form
		b.layOut()
		b.OnRearranged()
	}
	b.fitting.isDue = false
	b.fitting.size = paint.Point{X: b.areas.whole.W, Y: b.areas.whole.H}
	b.setZoom(chosen.zoom)
	return fits
}

// mayUse reports whether the board may pick the compact layout, or the wide one.
func (b *Board) mayUse(compact bool) bool {
	return compact == b.IsCompact() || !b.fitting.isLayoutChosen && !b.fitting.isLayoutInUse
}

// wholeArrangement returns the best way to show the whole tree, if there is one.
// The wide layout comes first, as it is the usual notation.
func (b *Board) wholeArrangement(smallest float32) (arrangement, bool) {
	room := b.treeRoom()
	if float32(len(b.layout.Columns))*diagram.NarrowestColumn*smallest > room.X { // which saves trying on a large tree
		return arrangement{}, false
	}
	for _, try := range []struct {
		isCompact, hidesFigures bool
		smallest                float32
	}{
		{smallest: comfortableZoom},
		{isCompact: true, smallest: comfortableZoom},
		{isCompact: true, hidesFigures: b.figures != nil, smallest: smallest},
		{smallest: smallest},
	} {
		if !b.mayUse(try.isCompact) {
			continue
		}
		found := form{hidesFigures: try.hidesFigures}
		zoom, fits := largestZoom(try.smallest, func(zoom float32) bool {
			if try.isCompact {
				found.compactHeight = room.Y / zoom
			}
			return fitsInto(b.sizeIn(found), zoom, room)
		})
		if fits && try.isCompact {
			scaled := paint.Point{X: room.X / zoom, Y: room.Y / zoom}
			found.compactHeight = b.typesetter.CompactHeightFor(b.top(), b.options(found), scaled)
		}
		if fits {
			return arrangement{found, zoom}, true
		}
	}
	return arrangement{}, false
}

// partialArrangement returns the way to show a tree that does not fit.
func (b *Board) partialArrangement(zoom float32) arrangement {
	const worthwhile = 0.75 // how much narrower the compact layout must be
	room := b.treeRoom()
	compact := form{compactHeight: max(room.Y-minimapHeight, 1) / zoom}
	wide := b.sizeIn(form{}).X
	isBetter := wide*zoom > room.X && b.sizeIn(compact).X < worthwhile*wide
	if !b.mayUse(false) || b.mayUse(true) && isBetter {
		return arrangement{compact, zoom}
	}
	return arrangement{zoom: zoom}
}

func (b *Board) sizeIn(form form) paint.Point {
	return b.typesetter.LayOut(b.top(), b.options(form)).Size
}

func fitsInto(size paint.Point, zoom float32, room paint.Point) bool {
	return size.X*zoom <= room.X+1 && size.Y*zoom <= room.Y+1
}

// largestZoom returns the largest zoom from 1 down to smallest that fits.
func largestZoom(smallest float32, fits func(zoom float32) bool) (float32, bool) {
	if !fits(smallest) {
		return 0, false
	}
	at := slices.Index(zooms, 1)
	for !fits(zooms[at]) {
		at--
	}
	return zooms[at], true
}
