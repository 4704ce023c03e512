package arrays

import "slices"

// Plane has strength 3, and a column for each point of a projective plane. It stacks two
// linear arrays that go round the points in opposite directions, since three points on a line
// of the one are on no line of the other.
func Plane(f Field, width int) Array {
	points := planePoints(f)
	forwards := slices.Clone(points[:min(width, len(points))])
	slices.Reverse(points)
	return append(linearRows(f, forwards, 0), linearRows(f, points[:len(forwards)], 1)...)
}

// planePoints returns the powers of x modulo a cubic, chosen so that they go through all points.
func planePoints(f Field) [][]int {
	count := f.order*f.order + f.order + 1
	for cubic := 1; ; cubic++ {
		overflow := f.digits(cubic, 3)
		points := [][]int{{1, 0, 0}}
		for overflow[0] != 0 && len(points) <= count {
			last := points[len(points)-1]
			next := []int{0, last[0], last[1]}
			for k := range next {
				next[k] = f.add(next[k], f.multiply(last[2], overflow[k]))
			}
			if next[1] == 0 && next[2] == 0 { // the first point again
				break
			}
			points = append(points, next)
		}
		if len(points) == count {
			return points
		}
	}
}
