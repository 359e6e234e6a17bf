package scene

import (
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/timeline"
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

// Timed reports whether the camera may move while the cells stand still.
func (c Camera) Timed() bool {
	return len(c.Keys) > 1 && slices.ContainsFunc(camera.Moments(c.Keys), timeline.Moment.IsTime)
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
	region     setting[life.Rect]
	fit        setting[Fit]
	fill       setting[bool]
	padding    setting[int]
	tilt, turn setting[*big.Rat]
	follow     setting[Follow]
	keys       setting[[]setting[keyframeKeys]]
}

func (k *cameraKeys) table() []key {
	fit := choice("fit", map[string]Fit{"all": All, "ash": Ash, "moving": Moving, "moving-ash": MovingAsh})
	scale := choice("scale", map[string]bool{"fit": false, "fill": true})
	keyframes := atMost(1000, "keys", oneOrMore(section[keyframeKeys]()))
	return []key{
		k.region.key("region", rectangle, "The cells to show, as [x, y, width, height]."),
		k.fit.key("fit", fit,
			"all shows every cell of the run; ash leaves out ships that fly off; moving refits as it goes; "+
				"moving-ash does both."),
		k.fill.key("scale", scale, "fit shows the whole view; fill covers the canvas, and crops."),
		k.padding.key("padding", between(0, 1<<30), "Cells of room on every side of the view."),
		k.follow.key("follow", follow,
			"true keeps up with a ship. Or give a velocity in cells a generation, such as [1/2, 0]."),
		k.keys.key("keys", keyframes, "Places for the camera to pass through."),
		animatedOne(k.tilt.key("tilt", scalar(parseTilt), "Degrees from above at which a solid is seen.")),
		animatedOne(k.turn.key("turn", scalar(parseAngle), "Degrees by which a solid is turned clockwise.")),
	}
}

var follow = either(
	refined(boolean, func(on bool) (Follow, error) { return Follow{Given: true, On: on}, nil }),
	refined(tuple(number, 2, "[1/2, 0]"), func(v []*big.Rat) (Follow, error) {
		return Follow{Given: true, On: true, Velocity: &camera.Velocity{X: v[0], Y: v[1]}}, nil
	}),
)

type keyframeKeys struct {
	generation    setting[*big.Int]
	at            setting[timeline.Moment]
	center        setting[[]*big.Rat]
	width, rotate setting[*big.Rat]
	ease          setting[timeline.Ease]
}

func (k *keyframeKeys) table() []key {
	return []key{
		k.at.key("at", moment, "When the camera is here: a generation, or a time such as 4s."),
		k.generation.key("generation", generation, "The generation at which the camera is here, in place of at."),
		k.center.key("center", tuple(number, 2, "[x, y]"), "The point in the middle of the picture, as [x, y]."),
		k.width.key("width", scalar(parseViewWidth), "Cells across the picture."),
		k.rotate.key("rotate", scalar(parseAngle), "Degrees by which the picture is turned clockwise."),
		k.ease.key("ease", ease, "How the camera gets here from the key before."),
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
	c.checkCameraConflicts(k, canvas)
	result := Camera{
		Region: k.region.value,
		Fit:    k.fit.value,
		Fill:   k.fill.value,
		Follow: k.follow.value,
		Keys:   c.resolveKeyframes(k.keys),
	}
	if k.padding.ok {
		result.Padding = bigint.Fraction(k.padding.value, 1)
	}
	return result
}

func (c *checker) checkCameraConflicts(k cameraKeys, canvas canvasKeys) {
	switch {
	case k.keys.given():
		c.exclude("camera.keys", namedNodes{
			"camera.region":  k.region.node,
			"camera.fit":     k.fit.node,
			"camera.scale":   k.fill.node,
			"camera.padding": k.padding.node,
			"camera.follow":  k.follow.node,
			"canvas.cell":    canvas.cell.node,
		})
	case k.fit.given() && k.follow.value.On:
		c.conflict(k.follow.node, "camera.fit", "camera.follow")
	case k.fit.given() && k.region.given():
		c.conflict(k.fit.node, "camera.region", "camera.fit")
	case k.fit.value.Moves():
		c.exclude("camera.fit: moving", namedNodes{"canvas.cell": canvas.cell.node})
	case k.fill.value && !canvas.size.given():
		c.needs(k.fill.node, "camera.scale", "canvas.size")
	}
}

// keyframeMoment returns whichever of at and generation a key gives.
func (c *checker) keyframeMoment(item setting[keyframeKeys]) setting[timeline.Moment] {
	k := item.value
	switch {
	case k.at.given() && k.generation.given():
		c.conflict(k.at.node, "generation", "at")
	case k.generation.given():
		at := timeline.Moment{Generation: k.generation.value}
		return setting[timeline.Moment]{at, k.generation.node, k.generation.ok}
	case !k.at.given() && item.ok:
		c.fail(item.node, mistake.New("this key does not say when the camera is here",
			"add a generation or a time, as in at: 120 or at: 4s"))
	}
	return k.at
}

func (c *checker) resolveKeyframes(list setting[[]setting[keyframeKeys]]) (frames []camera.Key) {
	written := valuesOf(list.value)
	var earlier []timeline.Moment
	for i, k := range written {
		at := c.keyframeMoment(list.value[i])
		if at.ok {
			c.checkOrder(earlier, at.value, at.node)
			earlier = append(earlier, at.value)
		}
		frame := camera.Key{
			At:    at.value,
			Width: k.width.value,
			Angle: k.rotate.value,
			Ease:  k.ease.value,
		}
		if k.center.ok {
			frame.X, frame.Y = k.center.value[0], k.center.value[1]
		}
		frames = append(frames, frame)
	}
	// An ease on the first keyframe has nothing before it, and so is for the move that leaves it.
	if len(frames) > 1 && !written[1].ease.given() {
		frames[1].Ease = frames[0].Ease
	}
	return frames
}
