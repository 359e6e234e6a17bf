package pattern

import (
	"bytes"
	"strconv"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene/textfile"
	"github.com/lifereel/lifereel/life"
)

const (
	maxMacroLevel = 4000
	maxMacroNodes = 4_000_000
	maxMacroTiles = 500_000
	// bitmapLevel is the level of the leaves that two-state files draw with . and *.
	bitmapLevel = 3
)

// macroNode is one line of a macrocell file.
type macroNode struct {
	level  int16
	bitmap bool
	// parts holds the numbers of four nodes; at level 1, four states; in a bitmap, two rows each.
	parts [4]int32
}

// macrocellFile reads Golly's quadtree format. Shared nodes stay shared, so a pattern is never expanded.
type macrocellFile struct {
	fileRule
	nodes []macroNode // from 1
	tiles int
	built []*quadtree.Node
}

func parseMacrocell(text []byte, source ruleSource) (Pattern, error) {
	f := &macrocellFile{nodes: make([]macroNode, 1)}
	f.source = source
	for l := range textfile.Lines(text) {
		if err := f.read(l); err != nil {
			return Pattern{}, l.BlameAll(err)
		}
	}
	return f.describe(Of(life.Snapshot(f.tree()))), nil
}

var macroGeneration = lazyregexp.New(`^#[Gg]\s*(\d[\d,]*)`)

func (f *macrocellFile) read(l line) error {
	switch {
	case len(l.Text) == 0, l.StartsWith("[M2]"):
	case l.Text[0] != '#':
		return f.add(l.Text)
	case l.StartsWith("#R"), l.StartsWith("#r"):
		f.ruleLine(l)
	case macroGeneration.Match(l.Text):
		f.setGeneration(macroGeneration.FindSubmatch(l.Text)[1])
	}
	return nil
}

func (f *macrocellFile) add(text []byte) error {
	read := f.readNode
	if text[0] < '0' || text[0] > '9' {
		read = readBitmap
	}
	n, err := read(text)
	if n.level == quadtree.TileLevel {
		f.tiles++
	}
	f.nodes = append(f.nodes, n)
	if len(f.nodes) > maxMacroNodes || f.tiles > maxMacroTiles {
		const tooLarge = "the pattern is too large: it has over %d nodes, or over %d of 64×64 cells"
		return mistake.Newf(tooLarge, maxMacroNodes, maxMacroTiles).Try("use a part of it")
	}
	return err
}

func readBitmap(text []byte) (macroNode, error) {
	const side = 1 << bitmapLevel
	n := macroNode{level: bitmapLevel, bitmap: true}
	x, y := 0, 0
	for _, c := range text {
		switch {
		case c == '$':
			x, y = 0, y+1
		case c != '.' && c != '*' || x >= side || y >= side:
			return n, mistake.New("cannot read this macrocell leaf",
				"it holds up to 8 rows of up to 8 of . and *, each ended by $")
		case c == '*':
			n.parts[y/2] |= 1 << (y%2*side + x)
			x++
		default:
			x++
		}
	}
	return n, nil
}

// appendNumbers appends the numbers on a line. It returns nil if the line holds anything else.
func appendNumbers(numbers []int, text []byte) []int {
	for field := range bytes.FieldsSeq(text[:min(len(text), 256)]) {
		number, err := strconv.ParseUint(string(field), 10, 31)
		if err != nil {
			return nil
		}
		numbers = append(numbers, int(number))
	}
	return numbers
}

func (f *macrocellFile) readNode(text []byte) (macroNode, error) {
	const levelAndParts = 5
	numbers := appendNumbers(make([]int, 0, levelAndParts), text)
	if len(numbers) != levelAndParts || numbers[0] < 1 || numbers[0] > maxMacroLevel {
		return macroNode{}, mistake.Newf("cannot read this macrocell node").
			Try("it is a level from 1 to %d and four numbers; the file may be damaged", maxMacroLevel)
	}
	n := macroNode{level: int16(numbers[0])}
	for q, part := range numbers[1:] {
		switch {
		case n.level == 1 && part > 1:
			state, err := f.state(part)
			if err != nil {
				return n, err
			}
			part = int(state)
		case n.level > 1 && part > 0 && (part >= len(f.nodes) || f.nodes[part].level != n.level-1):
			return n, mistake.Newf("node %d is not an earlier node of level %d", part, n.level-1).
				Try("a line of the file may be missing")
		}
		n.parts[q] = int32(part)
	}
	return n, nil
}

// tree returns the last node, whose top-left cell is at −side/2, 1 − side/2.
func (f *macrocellFile) tree() quadtree.Tree {
	f.built = make([]*quadtree.Node, len(f.nodes))
	last := int32(len(f.nodes) - 1)
	root := f.build(last)
	level := int(f.nodes[last].level)
	shift := 0
	if level <= quadtree.TileLevel {
		root = quadtree.Join([4]*quadtree.Node{quadtree.SE: root})
		shift = -(1 << level) / 2
	}
	return quadtree.Centred(root).Translated(bigint.Of(shift), bigint.Of(shift+1))
}

func (f *macrocellFile) build(number int32) *quadtree.Node {
	n := &f.nodes[number]
	switch {
	case number == 0:
	case f.built[number] != nil:
	case n.level > quadtree.TileLevel:
		var kids [4]*quadtree.Node
		for q, part := range n.parts {
			kids[q] = f.build(part)
		}
		f.built[number] = quadtree.Join(kids)
	default:
		f.built[number] = quadtree.Leaf(f.draw(make([]quadtree.Tile, 1), number, 0, 0))
	}
	if f.built[number] == nil {
		n.parts = [4]int32{} // an empty square that is spelled out must not be walked again
	}
	return f.built[number]
}

// draw adds a node to a tile's planes, with its top-left cell at x, y.
func (f *macrocellFile) draw(planes []quadtree.Tile, number int32, x, y int) []quadtree.Tile {
	n := &f.nodes[number]
	for q, part := range n.parts {
		if part == 0 {
			continue
		}
		half := 1 << (n.level - 1)
		left, top := x+q%2*half, y+q/2*half
		switch {
		case n.bitmap:
			planes[0][y+2*q] |= uint64(part&0xff) << x
			planes[0][y+2*q+1] |= uint64(part>>8) << x
		case n.level > 1:
			planes = f.draw(planes, part, left, top)
		default:
			planes = withCell(planes, left, top, part)
		}
	}
	return planes
}

// withCell gives an empty cell a state above 0, adding the planes that the state needs.
func withCell(planes []quadtree.Tile, x, y int, state int32) []quadtree.Tile {
	bits := (state-1)<<1 | 1
	for p := 0; bits>>p != 0; p++ {
		if p == len(planes) {
			planes = append(planes, quadtree.Tile{})
		}
		planes[p][y] |= uint64(bits>>p&1) << x
	}
	return planes
}
