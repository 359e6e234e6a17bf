package census

import (
	"context"
	"encoding/binary"
	"image"
	"math"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// Object is a cluster that repeats when left alone.
type Object struct {
	Box    image.Rectangle // around all its phases, through one period
	Period int
	Move   image.Point // in one period
}

// Moves reports whether the object is a ship.
func (o Object) Moves() bool { return o.Move != image.Point{} }

// Meets reports whether two objects could come within margin cells of each other, at any time from
// some generations on. It may err, but only toward yes.
func (o Object) Meets(other Object, margin, from int) bool {
	first, last := float64(from), math.Inf(1)
	for _, axis := range []func(image.Point) int{xOf, yOf} {
		move, otherMove := axis(o.Move), axis(other.Move)
		speed := float64(move*other.Period-otherMove*o.Period) / float64(o.Period*other.Period)
		slack := margin + max(move, -move) + max(otherMove, -otherMove)
		// They overlap on this axis while o has gained from low to high cells on the other.
		low := float64(axis(other.Box.Min) - axis(o.Box.Max) - slack)
		high := float64(axis(other.Box.Max) - axis(o.Box.Min) + slack)
		if speed != 0 {
			first = max(first, min(low/speed, high/speed))
			last = min(last, max(low/speed, high/speed))
		} else if low > 0 || high < 0 {
			return false
		}
	}
	return first <= last
}

func xOf(p image.Point) int { return p.X }
func yOf(p image.Point) int { return p.Y }

// Catalogue remembers what each shape does alone.
type Catalogue struct {
	rule    life.Rule
	longest int
	known   map[string]Object // with the cluster's first cell at the origin
	// Steps counts the generations that it has run.
	Steps int
	// Looked counts the cells that it has put in clusters.
	Looked int
}

// NewCatalogue returns a catalogue of objects whose periods are at most longest. Under a rule that
// alternates, it must be given clusters from even generations.
func NewCatalogue(rule life.Rule, longest int) *Catalogue {
	return &Catalogue{rule: rule, longest: longest, known: map[string]Object{}}
}

// Identify returns the object that some points of a field make, or false if they do not repeat.
func (c *Catalogue) Identify(ctx context.Context, field *Field, points []image.Point) (Object, bool) {
	var shape []byte
	for _, p := range points {
		at := p.Sub(points[0])
		shape = binary.AppendVarint(shape, int64(at.X))
		shape = binary.AppendVarint(shape, int64(at.Y))
		shape = append(shape, field.State(p))
	}
	o, ok := c.known[string(shape)]
	if !ok {
		var cells quadtree.Builder
		for _, p := range points {
			cells.AddRow(int64(p.X-points[0].X), int64(p.Y-points[0].Y), []uint8{field.State(p)})
		}
		o = c.run(ctx, cells.Tree())
		c.known[string(shape)] = o
	}
	o.Box = o.Box.Add(points[0])
	return o, o.Period > 0
}

func (c *Catalogue) run(ctx context.Context, first quadtree.Tree) Object {
	u, err := life.NewUniverse(c.rule, life.Snapshot(first), life.Options{Jobs: 1})
	box := life.Snapshot(first).Bounds()
	population := first.Population().Int64()
	for period := 1; period <= c.longest && err == nil; period++ {
		c.Steps++
		err = u.Advance(ctx, bigint.Of(1))
		cells := u.Snapshot()
		if cells.Empty() || bigint.Above(cells.Population(), 8*population+64) {
			break
		}
		box = box.Union(cells.Bounds())
		dx, dy, recurs := first.ShiftTo(quadtree.Tree(cells))
		samePhase := period%2 == 0 || !c.rule.Alternates()
		if recurs && samePhase && err == nil {
			return Object{rectangle(box), period, image.Pt(int(dx.Int64()), int(dy.Int64()))}
		}
	}
	return Object{}
}

func rectangle(r life.Rect) image.Rectangle {
	corner := image.Pt(int(r.X.Int64()), int(r.Y.Int64()))
	return image.Rect(0, 0, int(r.Width.Int64()), int(r.Height.Int64())).Add(corner)
}

// Objects splits cells by the clusters of envelope, which must hold them all. It returns false
// unless every part repeats.
func (c *Catalogue) Objects(ctx context.Context, cells, envelope life.Snapshot) ([]Object, bool) {
	field, clusters := NewField(c.rule, cells), NewField(c.rule, envelope)
	var objects []Object
	for start := range Points(cells) {
		var points []image.Point
		for _, p := range clusters.Take(start, math.MaxInt) {
			c.Looked++
			if field.State(p) != 0 {
				points = append(points, p)
			}
		}
		if len(points) == 0 {
			continue
		}
		o, ok := c.Identify(ctx, field, points)
		if !ok {
			return nil, false
		}
		objects = append(objects, o)
	}
	return objects, true
}
