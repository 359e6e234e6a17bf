package pattern

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// File is one generation, to be saved so that Golly and [Read] can load it.
type File struct {
	Title      string
	Cells      life.Snapshot
	Rule       life.Rule
	Generation *big.Int // may be nil
}

// maxWrittenTiles is what a life.Builder can read back.
const maxWrittenTiles = 300_000

// cellRun is some cells side by side in one state, counted from the corner of the pattern's box.
type cellRun struct {
	x, y, length int64
	state        uint8
}

// runs yields the occupied cells in reading order.
func (f File) runs() (iter.Seq[cellRun], error) {
	tree := quadtree.Tree(f.Cells)
	box := f.Cells.Bounds()
	if tree.Level() >= quadtree.SmallLevel {
		tree = tree.Translated(bigint.Neg(box.X), bigint.Neg(box.Y))
		box.X, box.Y = new(big.Int), new(big.Int)
	}
	if tiles, _ := tree.Tiles(); tiles > maxWrittenTiles || tree.Level() >= quadtree.SmallLevel {
		const tooLarge = "the pattern is too large to save: it has %v cells in a box of %vx%v"
		return nil, mistake.Newf(tooLarge, f.Cells.Population(), box.Width, box.Height).
			Try("save an earlier generation")
	}
	leaves := tree.LeavesInOrder()
	left, top := box.X.Int64(), box.Y.Int64()
	return func(yield func(cellRun) bool) {
		for rest := leaves; len(rest) > 0; {
			end := 1
			for end < len(rest) && rest[end].Y == rest[0].Y {
				end++
			}
			if !yieldRuns(rest[:end], left, top, yield) {
				return
			}
			rest = rest[end:]
		}
	}, nil
}

// yieldRuns yields the runs in one row of leaves, counted from the cell left, top. It returns false
// once the caller has had enough.
func yieldRuns(leaves []quadtree.Placed, left, top int64, yield func(cellRun) bool) bool {
	var run cellRun
	for y := range quadtree.TileSide {
		for _, p := range leaves {
			for row := p.Leaf.Planes[0][y]; row != 0; row &= row - 1 {
				x := bits.TrailingZeros64(row)
				cell := cellRun{
					x:      p.X*quadtree.TileSide + int64(x) - left,
					y:      p.Y*quadtree.TileSide + int64(y) - top,
					length: 1,
					state:  quadtree.StateAt(p.Leaf.Planes, x, y),
				}
				if cell.y == run.y && cell.x == run.x+run.length && cell.state == run.state {
					run.length++
					continue
				}
				if run.length > 0 && !yield(run) {
					return false
				}
				run = cell
			}
		}
	}
	return run.length == 0 || yield(run)
}

func (f File) oneLineTitle() string { return strings.Join(strings.Fields(f.Title), " ") }

// WriteRLE writes the cells with their rule, position and generation. A rule that Golly does not know follows them,
// as a rule file. Values are written as states, in 255ths.
func (f File) WriteRLE(w io.Writer) error {
	continuous := f.Rule.Abilities().Continuous
	if continuous {
		f.Cells = life.Snapshot(quadtree.Tree(f.Cells).ValuesAsStates())
	}
	runs, err := f.runs()
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // it keeps the first error, for Flush
	spelling, ruleFile := savedRule(f.Rule)
	_, _ = out.WriteString(f.rleHeader(spelling))
	encoder := runEncoder{out: out}
	twoStates := f.Rule.States() == 2 && !continuous
	walls := f.Rule.Abilities().Walls
	var x, y int64
	for run := range runs {
		if run.y > y {
			encoder.write(run.y-y, "$")
			x = 0
		}
		encoder.write(run.x-x, symbolOf(0, twoStates))
		if walls && run.state == rules.Wall {
			run.state = rules.WallInFile
		}
		encoder.write(run.length, symbolOf(run.state, twoStates))
		x, y = run.x+run.length, run.y
	}
	encoder.write(1, "!")
	_, _ = out.WriteString("\n" + ruleFile)
	return out.Flush()
}

// rleHeader returns the lines that come before the cells.
func (f File) rleHeader(rule string) string {
	box := f.Cells.Bounds()
	comments := fmt.Sprintf("#CXRLE Pos=%v,%v", box.X, box.Y)
	if f.Generation != nil && f.Generation.Sign() > 0 {
		comments += fmt.Sprint(" Gen=", f.Generation)
	}
	if title := f.oneLineTitle(); title != "" {
		comments += "\n#N " + title
	}
	return fmt.Sprintf("%s\nx = %v, y = %v, rule = %v\n", comments, box.Width, box.Height, rule)
}

// runEncoder writes run-length data, and breaks its lines between runs.
type runEncoder struct {
	out    *bufio.Writer
	column int
}

func (e *runEncoder) write(count int64, symbol string) {
	const lineWidth = 70
	if count == 0 {
		return
	}
	if count > 1 {
		symbol = strconv.FormatInt(count, 10) + symbol
	}
	if e.column+len(symbol) > lineWidth {
		_ = e.out.WriteByte('\n')
		e.column = 0
	}
	_, _ = e.out.WriteString(symbol)
	e.column += len(symbol)
}

// symbolOf returns the letters for a state in RLE.
func symbolOf(state uint8, twoStates bool) string {
	switch {
	case twoStates && state == 0:
		return "b"
	case twoStates:
		return "o"
	case state == 0:
		return "."
	case state <= 24:
		return string(rune('A' + state - 1))
	}
	return string([]byte{'p' + (state-25)/24, 'A' + (state-1)%24})
}

// WritePlaintext writes the cells as rows of . and O. That format holds no rule and no position, and
// only two states. Walls are left out.
func (f File) WritePlaintext(w io.Writer) error {
	if f.Rule.Abilities().Walls {
		f.Cells = f.Rule.Alive(f.Cells)
	}
	box := f.Cells.Bounds()
	switch {
	case quadtree.Tree(f.Cells).MaxState() > 1:
		return mistake.New("a .cells file cannot hold more than two states", "write an .rle file instead")
	case bigint.Above(bigint.Mul(bigint.Plus(box.Width, 1), box.Height), maxFileBytes-1<<21):
		return mistake.Newf("a pattern of %vx%v cells is too large for a .cells file", box.Width, box.Height).
			Try("write an .rle file instead")
	}
	runs, err := f.runs()
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // it keeps the first error, for Flush
	_, _ = fmt.Fprintf(out, "!Name: %s\n!Rule: %v\n", cmp.Or(f.oneLineTitle(), "untitled"), f.Rule)
	var x, y int64
	endRow := func() {
		_, _ = out.WriteString(strings.Repeat(".", int(max(box.Width.Int64(), 1)-x)) + "\n")
		x, y = 0, y+1
	}
	for run := range runs {
		for y < run.y {
			endRow()
		}
		_, _ = out.WriteString(strings.Repeat(".", int(run.x-x)) + strings.Repeat("O", int(run.length)))
		x = run.x + run.length
	}
	endRow()
	return out.Flush()
}
