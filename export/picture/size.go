package picture

import "espalier/internal/paint"

// Size returns how large the picture is at a zoom of 1, without drawing it.
func Size(drawing Drawing) (paint.Point, error) {
	fonts, err := newFonts()
	if err != nil {
		return paint.Point{}, err
	}
	return drawing.LayOut(fonts.measure).Size, nil
}
