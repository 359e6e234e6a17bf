package scene

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// Camera says which cells the picture shows. The zero Camera picks its own view.
type Camera struct {
	Region  life.Rect
	Fit     Fit
	Fill    bool
	Padding *big.Rat
	Follow  Follow
	Keys    []camera.Key
}

// Fit is what an automatic view holds.
type Fit string

// The fits.
const (
	All       Fit = "all"
	Ash       Fit = "ash"
	Moving    Fit = "moving"
	MovingAsh Fit = "moving-ash"
)

// Moves reports whether the view is fitted again and again.
func (f Fit) Moves() bool { return f == Moving || f == MovingAsh }

// Follow says whether the camera keeps up with a ship.
type Follow struct {
	Given, On bool
	Velocity  *camera.Velocity // nil to find it from the pattern
}

type cameraKeys struct {
	region  setting[life.Rect]
	fit     setting[Fit]
	fill    setting[bool]
	padding setting[int]
	follow  setting[Follow]
	keys    setting[[]setting[cameraKeyKeys]]
}

func (k *cameraKeys) keyList() []key {
	return []key{
		k.region.key("region", rectangle, "The cells to show, as [x, y, width, height]."),
		k.fit.key("fit", choice("fit", map[string]Fit{"all": All, "ash": Ash, "moving": Moving, "moving-ash": MovingAsh}),
			"all shows every cell of the run; ash leaves out ships that fly off; moving refits as it goes; moving-ash does both."),
		k.fill.key("scale", choice("scale", map[string]bool{"fit": false, "fill": true}), "fit shows the whole view; fill covers the canvas, and crops."),
		k.padding.key("padding", between(0, 1<<30), "Cells of room on every side of the view."),
		k.follow.key("follow", follow, "true keeps up with a ship. Or give a velocity in cells a generation, such as [1/2, 0]."),
		k.keys.key("keys", atMost(1000, "keys", oneOrMore(section[cameraKeyKeys]())), "Places for the camera to pass through."),
	}
}

var follow = either(
	refined(boolean, func(on bool) (Follow, error) { return Follow{Given: true, On: on}, nil }),
	refined(tuple(number, 2, "[1/2, 0]"), func(v []*big.Rat) (Follow, error) { return Follow{true, true, &camera.Velocity{X: v[0], Y: v[1]}}, nil }),
)

type cameraKeyKeys struct {
	generation    setting[*big.Int]
	center        setting[[]*big.Rat]
	width, rotate setting[*big.Rat]
	ease          setting[camera.Ease]
}

func (k *cameraKeyKeys) keyList() []key {
	return []key{
		required(k.generation.key("generation", generation, "When the camera is here.")),
		k.center.key("center", tuple(number, 2, "[x, y]"), "The point in the middle of the picture, as [x, y]."),
		k.width.key("width", scalar(parseViewWidth), "Cells across the picture."),
		k.rotate.key("rotate", scalar(parseAngle), "Degrees by which the picture is turned clockwise."),
		k.ease.key("ease", choice("ease", map[string]camera.Ease{
			"in-out": camera.InOut, "smooth": camera.InOut, "linear": camera.Linear, "in": camera.In, "out": camera.Out, "cut": camera.Cut,
		}), "How the camera gets here from the key before."),
	}
}

func parseViewWidth(text string) (*big.Rat, error) {
	width, err := units.Number(text)
	if err == nil && width.Cmp(big.NewRat(1, 1)) < 0 {
		return nil, mistake.New("a view cannot be less than one cell wide", "use 1 or more")
	}
	return width, err
}

func parseAngle(text string) (*big.Rat, error) {
	const most = 1_000_000
	angle, err := units.Number(text)
	if err == nil && bigint.Above(bigint.Floor(new(big.Rat).Abs(angle)), most) {
		return nil, mistake.Newf("an angle can be at most %d degrees", most).Try("360 is one turn")
	}
	return angle, err
}

func (c *checker) resolveCamera(k cameraKeys, canvas canvasKeys) Camera {
	result := Camera{Region: k.region.value, Fit: k.fit.value, Fill: k.fill.value, Follow: k.follow.value}
	if k.padding.ok {
		result.Padding = bigint.Fraction(k.padding.value, 1)
	}
	type others = map[string]*yamltree.Node
	switch {
	case k.keys.given():
		c.exclude("camera.keys", others{"camera.region": k.region.node, "camera.fit": k.fit.node, "camera.scale": k.fill.node,
			"camera.padding": k.padding.node, "camera.follow": k.follow.node, "canvas.cell": canvas.cell.node})
	case k.fit.given() && result.Follow.On:
		c.conflict(k.follow.node, "camera.fit", "camera.follow")
	case k.fit.given() && k.region.given():
		c.conflict(k.fit.node, "camera.region", "camera.fit")
	case result.Fit.Moves():
		c.exclude("camera.fit: moving", others{"canvas.cell": canvas.cell.node})
	case result.Fill && !canvas.size.given():
		c.needs(k.fill.node, "camera.scale", "canvas.size")
	}
	for i, written := range k.keys.value {
		key := camera.Key{Generation: written.value.generation.value, Width: written.value.width.value, Angle: written.value.rotate.value, Ease: written.value.ease.value}
		if center := written.value.center; center.ok {
			key.X, key.Y = center.value[0], center.value[1]
		}
		if i > 0 && k.keys.ok && key.Generation.Cmp(result.Keys[i-1].Generation) <= 0 {
			c.fail(written.value.generation.node, mistake.New("this key is not later than the one before it", "list the keys in order of generation"))
		}
		result.Keys = append(result.Keys, key)
	}
	// An ease on the first key has nothing before it, and so is for the move that leaves it.
	if len(result.Keys) > 1 && !k.keys.value[1].value.ease.given() {
		result.Keys[1].Ease = result.Keys[0].Ease
	}
	return result
}
