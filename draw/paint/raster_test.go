package paint_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"espalier/draw/paint"
)

func TestASlantedLineCoversThePixelsNearItAndNoOthers(t *testing.T) {
	const size, width = 60, 2
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func() paint.Point { return paint.Point{X: random.Float32()*80 - 10, Y: random.Float32()*80 - 10} }
	for range 200 {
		raster := paint.Raster{Image: image.NewRGBA(image.Rect(0, 0, size, size)), Scale: 1}
		from, to := anywhere(), anywhere()
		raster.Line(from, to, width, paint.Color{R: 0xff, A: 0xff})
		dx, dy := float64(to.X-from.X), float64(to.Y-from.Y)
		for at := range size * size {
			x, y := float64(at%size)+0.5-float64(from.X), float64(at/size)+0.5-float64(from.Y)
			along := min(max((x*dx+y*dy)/(dx*dx+dy*dy), 0), 1)
			distance := math.Hypot(x-along*dx, y-along*dy)
			if red := raster.Image.Pix[4*at]; distance < width/2 && red < 0x70 || distance > width && red > 0 {
				t.Fatalf("from %v to %v, a pixel at a distance of %.2f has the value %d", from, to, distance, red)
			}
		}
	}
}
