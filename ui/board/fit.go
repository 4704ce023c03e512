package board

import (
	"slices"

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

// arrangement is a layout at a zoom.
type arrangement struct {
	zoom float32
	// compactHeight is zero for the wide layout.
	compactHeight float32
}

// IsCompact reports whether the tree is shown in the compact layout.
func (b *Board) IsCompact() bool { return b.compactHeight > 0 }

// SetCompact picks the layout, until another document is opened.
func (b *Board) SetCompact(compact bool) {
	b.compactHeight = 0
	if compact {
		b.compactHeight = b.treeRoom().Y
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
	fits := b.fit(smallestFitZoom)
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
	b.fit(smallestFirstZoom)
	if b.hasTable() && !b.IsCompact() {
		b.scrollTree.By(b.layout.Size.Y) // to the leaves
	}
	if b.editor.Node() != nil {
		b.revealSelection()
	}
}

// fit reports whether the whole tree is now in view.
func (b *Board) fit(smallest float32) bool {
	chosen, fits := b.bestArrangement(smallest)
	if chosen.compactHeight != b.compactHeight {
		b.compactHeight = chosen.compactHeight
		b.layOut()
		b.OnRearranged()
	}
	b.fitting.isDue = false
	b.fitting.size = paint.Point{X: b.areas.whole.W, Y: b.areas.whole.H}
	b.setZoom(chosen.zoom)
	return fits
}

// bestArrangement prefers the wide layout, which is the usual notation, and then the larger zoom.
func (b *Board) bestArrangement(smallest float32) (best arrangement, fits bool) {
	const worthwhile = 0.75 // how much narrower the compact layout must be, if neither fits
	isFixed := b.fitting.isLayoutChosen || b.fitting.isLayoutInUse
	mayBeWide := !isFixed || !b.IsCompact()
	mayBeCompact := !isFixed || b.IsCompact()
	room := b.treeRoom()
	wide := b.sizeAt(0)
	wideZoom, wideFits := largestZoom(smallest, func(zoom float32) bool { return fitsInto(wide, zoom, room) })
	if mayBeWide && wideFits && wideZoom >= comfortableZoom {
		return arrangement{zoom: wideZoom}, true
	}
	compactFitsAt := func(zoom float32) bool { return mayBeCompact && fitsInto(b.sizeAt(room.Y/zoom), zoom, room) }
	if zoom, ok := largestZoom(smallest, compactFitsAt); ok {
		scaled := paint.Point{X: room.X / zoom, Y: room.Y / zoom}
		return arrangement{zoom, b.typesetter.CompactHeightFor(b.top(), b.options(0), scaled)}, true
	}
	if mayBeWide && wideFits {
		return arrangement{zoom: wideZoom}, true
	}
	best.zoom = comfortableZoom
	if smallest < smallestFirstZoom {
		best.zoom = smallest
	}
	height := max(room.Y-minimapHeight, 1) / best.zoom
	isNarrower := wide.X*best.zoom > room.X && b.sizeAt(height).X < worthwhile*wide.X
	if !mayBeWide || mayBeCompact && isNarrower {
		best.compactHeight = height
	}
	return best, false
}

// sizeAt returns how large the tree would be with a [diagram.Options.CompactHeight].
func (b *Board) sizeAt(compactHeight float32) paint.Point {
	return b.typesetter.LayOut(b.top(), b.options(compactHeight)).Size
}

func fitsInto(size paint.Point, zoom float32, room paint.Point) bool {
	return size.X*zoom <= room.X+1 && size.Y*zoom <= room.Y+1
}

// largestZoom returns the largest zoom from 1 down to smallest that fits.
func largestZoom(smallest float32, fits func(zoom float32) bool) (float32, bool) {
	if !fits(smallest) { // which saves trying the others on a large tree
		return 0, false
	}
	at := slices.Index(zooms, 1)
	for !fits(zooms[at]) {
		at--
	}
	return zooms[at], true
}
