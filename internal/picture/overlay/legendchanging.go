package overlay

import "github.com/lifereel/lifereel/internal/picture/surface"

// changingLegend has the entries of each moment, in room that is enough for any that its slot may have.
type changingLegend struct {
	slot         *slotState
	legendOf     func(key []Entry) content
	across, down float64 // where a smaller legend stands in the room
	width        float64
	box          surface.Box
}

func (c *changingLegend) fit(width float64) (room surface.Point) {
	c.width = width
	for _, key := range c.slot.Keys {
		size := c.legendOf(key).fit(width)
		room = pt(max(room.X, size.X), max(room.Y, size.Y))
	}
	return room
}

func (c *changingLegend) settle(box surface.Box) { c.box = box }

func (c *changingLegend) draw(s *drawingList, m *Moment) {
	now := c.legendOf(m.Key)
	now.settle(placed(now.fit(c.width), c.box, c.across, c.down))
	now.draw(s, m)
}
