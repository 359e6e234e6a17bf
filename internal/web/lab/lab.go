// Package lab makes a page that runs a rule in the browser, where students draw their own cells.
//
// The script knows no rule, world or palette. Go compiles each to tables, and the script only reads them.
package lab

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/json"
	"fmt"
	"image/color"
	"math/big"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/life/terrain"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/web"
	"github.com/lifereel/lifereel/life"
)

// The limits of a page.
const (
	maxBytes = 150_000
	maxSide  = 512
	maxFrom  = 2000
)

// Setup is what a page is made from.
type Setup struct {
	Title, Alt string
	Rule       life.Rule
	// Seed lacks the cells of the Switches, which start on.
	Seed              life.Snapshot
	Switches, Presets []Part
	View              life.Rect // empty for the whole world
	From              *big.Int
	Speed             float64 // generations a second
	Style             paint.Style
	ByState           bool // and not by age
}

// Part is some cells with a name. A preset's are moved to the middle of the view.
type Part struct {
	Name  string
	Cells life.Snapshot
}

// tables is all that the script is given. Cells are numbered row by row, in the world with one more all round.
type tables struct {
	Width   int         `json:"width"`
	Height  int         `json:"height"`
	Left    int64       `json:"left"`
	Top     int64       `json:"top"`
	Borders []int       `json:"borders"` // pairs of a cell outside, and the one that it shows
	Rule    *ruleTables `json:"rule"`
	Names   []string    `json:"names"` // of the states, if there is a choice to draw with

	Seed     []int  `json:"seed"`
	Switches []part `json:"switches"`
	Presets  []part `json:"presets"`
	// Joined says that cells which touch are one thing, such as a glider, and not parts of a machine.
	Joined bool     `json:"joined"`
	View   [4]int64 `json:"view"`
	From   int64    `json:"from"`
	Speed  float64  `json:"speed"`
	Look   look     `json:"look"`

	world life.Rect
}

type part struct {
	Name  string `json:"name"`
	Cells []int  `json:"cells"`
}

// look has a row of Colors for each level, and in it one for the living and then each generation of the trail.
type look struct {
	Background string     `json:"background"`
	Grid       string     `json:"grid"`
	Colors     [][]string `json:"colors"`
	ByState    bool       `json:"byState"`
	Round      bool       `json:"round"`
	Honeycomb  bool       `json:"honeycomb"`
	Gap        float64    `json:"gap"`
}

// Page returns the HTML.
func (s Setup) Page(ctx context.Context) ([]byte, error) {
	t, err := s.tables(ctx)
	if err != nil {
		return nil, err
	}
	var packed, page bytes.Buffer
	packer := zlib.NewWriter(&packed)
	if err := json.NewEncoder(packer).Encode(t); err != nil {
		return nil, err
	}
	_ = packer.Close() // a buffer takes everything
	if err := web.WriteLab(&page, s.Title, s.Alt, s.ground(), packed.Bytes()); err != nil {
		return nil, err
	}
	if page.Len() > maxBytes {
		const format = "the interactive page would take %d kB, and the most is %d"
		return nil, mistake.Newf(format, page.Len()/1000, maxBytes/1000).
			Try("use a smaller world or seed, or a simpler rule")
	}
	return page.Bytes(), nil
}

func (s Setup) ground() color.NRGBA {
	ramp := s.Style.Colors.Ramp()
	var colors color.Palette
	for _, c := range ramp.Colors {
		colors = append(colors, c)
	}
	return web.Ground(ramp.Background, colors)
}

func (s Setup) check() error {
	if err := checkRule(s.Rule); err != nil {
		return err
	}
	world, bounded := s.Rule.World().Bounds()
	switch {
	case !bounded || bigint.Above(bigint.Max(world.Width, world.Height), maxSide):
		return mistake.Newf("an interactive page needs a world of at most %d cells on a side", maxSide).
			Try("give it one, as in world: {size: 120x90, edges: dead}")
	case !terrain.Terrain(s.Rule.World()).Plain():
		return mistake.New("an interactive page cannot have a mask or a thaw", "remove it from the world")
	case bigint.Above(s.From, maxFrom):
		return mistake.Newf("an interactive page can start at generation %d at most", maxFrom).
			Try("lower time.from, or give the seed an advance")
	}
	return nil
}

func (s Setup) tables(ctx context.Context) (t *tables, err error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	world, _ := s.Rule.World().Bounds()
	t = &tables{
		Width: int(world.Width.Int64()), Height: int(world.Height.Int64()), Left: world.X.Int64(), Top: world.Y.Int64(),
		Joined: !s.Rule.Abilities().Automaton, From: s.From.Int64(), Speed: s.Speed, Look: s.look(), world: world,
	}
	if t.Rule, err = compileRule(ctx, s.Rule); err != nil {
		return nil, err
	}
	t.listBorders(terrain.Terrain(s.Rule.World()))
	if s.Rule.States() > 2 && !s.Rule.Decays() {
		t.Names = make([]string, s.Rule.States())
		for _, group := range states.Of(s.Rule) {
			t.Names[group.States[0]] = group.Name
		}
	}
	view := s.View.Intersect(world)
	if view.Empty() {
		view = world
	}
	t.View = [4]int64{view.X.Int64() - t.Left, view.Y.Int64() - t.Top, view.Width.Int64(), view.Height.Int64()}
	t.Seed = t.listed(s.Seed)
	for _, p := range s.Switches {
		t.Switches = append(t.Switches, part{p.Name, t.listed(p.Cells)})
	}
	for _, p := range s.Presets {
		cells := centred(p.Cells, view)
		if err := s.Rule.Check(cells); err != nil {
			return nil, mistake.Newf("the preset %s does not suit the page: %s", p.Name, mistake.From(err).What).
				Try("choose another, or enlarge the world")
		}
		t.Presets = append(t.Presets, part{p.Name, t.listed(cells)})
	}
	return t, nil
}

func centred(cells life.Snapshot, in life.Rect) life.Snapshot {
	own := cells.Bounds()
	if own.Empty() {
		return cells
	}
	shift := func(first, length, ownFirst, ownLength *big.Int) *big.Int {
		return bigint.Add(bigint.Sub(first, ownFirst), bigint.Shr(bigint.Sub(length, ownLength), 1))
	}
	return cells.Translate(shift(in.X, in.Width, own.X, own.Width), shift(in.Y, in.Height, own.Y, own.Height))
}

func (t *tables) number(x, y int) int { return (y+1)*(t.Width+2) + x + 1 }

func (t *tables) listBorders(world terrain.Terrain) {
	t.Borders = []int{}
	for y := -1; y <= t.Height; y++ {
		for x := -1; x <= t.Width; x++ {
			if x >= 0 && x < t.Width && y >= 0 && y < t.Height {
				continue
			}
			if fromX, fromY, joined := world.Grid().Source(t.Left+int64(x), t.Top+int64(y)); joined {
				t.Borders = append(t.Borders, t.number(x, y), t.number(int(fromX-t.Left), int(fromY-t.Top)))
			}
		}
	}
}

// listed returns two numbers for each cell: how far its number is past the last cell's, and its state.
func (t *tables) listed(cells life.Snapshot) []int {
	all := make([]uint8, t.number(t.Width, t.Height))
	for cell := range cells.Samples(t.world.Window(0)) {
		all[t.number(cell.X, cell.Y)] = cell.State
	}
	list, last := []int{}, 0
	for number, state := range all {
		if state > 0 {
			list = append(list, number-last, int(state))
			last = number
		}
	}
	return list
}

func (s Setup) look() look {
	const oldest = 255
	hex := func(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }
	l := look{
		Background: hex(s.ground()), Grid: hex(s.Style.Grid), ByState: s.ByState, Gap: s.Style.Gap,
		Round: s.Style.Shape == paint.Circle || s.Style.Honeycomb, Honeycomb: s.Style.Honeycomb,
	}
	painted, ramp := paint.NewLook(s.Style), s.Style.Colors.Ramp()
	for level := range min(ramp.Span, oldest) + 1 {
		var row []string
		for dead := range min(ramp.Trail, oldest) + 1 {
			row = append(row, hex(painted.Swatch(field.Cell{Level: uint16(level), Dead: uint16(dead)}).Color))
		}
		l.Colors = append(l.Colors, row)
	}
	return l
}
