package pattern

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene/textfile"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/life"
)

// mcellFile reads the format of Mirek's Cellebration.
type mcellFile struct {
	fileRule
	game, board line // number 0 if absent
	ruleLines   []line
	colours     int // from #CCOLORS
	wraps       bool
	// inGollyNotation says that the rule comes from #GOLLY, and so does not depend on the game.
	inGollyNotation bool
}

func parseMCell(text []byte, source ruleSource) (Pattern, error) {
	var f mcellFile
	f.source = source
	for l := range textfile.Lines(text) {
		f.setting(l)
	}
	if err := f.settle(); err != nil {
		return Pattern{}, err
	}
	cells, err := f.cells(text)
	if err != nil {
		return Pattern{}, err
	}
	p := unplaced(cells)
	if world, bounded := f.world.Bounds(); bounded {
		centred := func(first, side, used *big.Int) *big.Int {
			return bigint.Add(first, bigint.Shr(bigint.Plus(bigint.Sub(side, used), 1), 1))
		}
		p = p.At(centred(world.X, world.Width, p.box.Width), centred(world.Y, world.Height, p.box.Height))
	}
	return f.describe(p), nil
}

// cells reads the lines that start with #L.
func (f *mcellFile) cells(text []byte) (life.Snapshot, error) {
	runs := runDecoder{firstPrefix: 'a', convert: f.stateOrFirst}
	var last line
	for l := range textfile.Lines(text) {
		offset, isCells := l.Tagged("#L")
		switch {
		case isCells:
			last = l
			if err := runs.decode(l, offset); err != nil {
				return life.Snapshot{}, err
			}
		case len(l.Text) > 0 && l.Text[0] != '#' && last.Number > 0:
			return life.Snapshot{}, l.BlameAll(
				mistake.New("this line has no tag", "in an MCell file, every line of cells starts with #L"))
		}
	}
	if last.Number == 0 {
		return life.Snapshot{}, mistake.New("the file has no cells: no line starts with #L", "it may be cut short")
	}
	return runs.finish(last)
}

func (f *mcellFile) setting(l line) {
	for _, tag := range []string{"#RULE", "#GOLLY", "#GAME", "#BOARD", "#WRAP", "#CCOLORS"} {
		switch offset, spaced := l.Tagged(tag); {
		case offset == 0:
		case tag == "#RULE", tag == "#GOLLY":
			f.ruleSetting(l, tag)
		case !spaced:
		case tag == "#GAME":
			f.game = l
		case tag == "#BOARD":
			f.board = l
		case tag == "#CCOLORS":
			f.colours, _ = strconv.Atoi(string(l.Text[offset:])) // only a hint of how many states there are
		default:
			f.wraps = string(l.Text[offset:]) == "1"
		}
	}
}

// ruleSetting reads a #RULE or #GOLLY line. The first rule wins, as in Golly. Where that one cannot
// be run, a later one may take its place.
func (f *mcellFile) ruleSetting(l line, tag string) {
	const mostRuleLines = 3000 // more than a table has numbers
	if tag == "#RULE" && len(f.ruleLines) < mostRuleLines {
		f.ruleLines = append(f.ruleLines, l)
	}
	if f.rule != nil {
		return
	}
	offset, spaced := l.Tagged(tag)
	if spaced && (f.ruleErr == nil || tag == "#GOLLY") {
		f.setRule(l, offset)
	} else {
		f.setRuleUnlessComment(l, offset)
	}
	f.inGollyNotation = f.rule != nil && tag == "#GOLLY"
}

// checkGame reads the rule again if the game's notation means something else, however it has read so far.
func (f *mcellFile) checkGame() {
	offset, ok := f.game.Tagged("#GAME")
	if !ok || f.inGollyNotation {
		return
	}
	switch game := string(f.game.Text[offset:]); strings.ToLower(game) {
	case "life", "generations", "larger than life":
	case "rules table", "rules tables":
		f.fileRule = f.tableRule()
	default:
		f.fileRule = fileRule{ruleErr: f.game.Blame(offset, len(game), mistake.New(
			"lifereel cannot run the MCell game "+mistake.Quote(game),
			"it runs the games Life, Generations, Larger than Life and Rules table"))}
	}
}

func (f *mcellFile) tableRule() fileRule {
	table, err := readMCellTable(f.game, f.ruleLines)
	if err != nil {
		return fileRule{ruleErr: err}
	}
	rule, err := table.rule(min(f.colours, automaton.MostStates))
	if err != nil {
		return fileRule{ruleErr: f.game.BlameAll(err)}
	}
	return fileRule{rule: &rule}
}

// settle joins the game, the rule and the board into one rule.
func (f *mcellFile) settle() error {
	f.checkGame()
	offset, ok := f.board.Tagged("#BOARD")
	if !ok || f.ruleErr != nil {
		return nil
	}
	rule := *cmp.Or(f.rule, new(life.Rule))
	edges := life.Dead
	if f.wraps {
		edges = life.Wrap
	}
	width, height, err := units.Size(string(f.board.Text[offset:]))
	if err == nil {
		f.world, err = life.NewWorld(int64(width), int64(height), edges)
	}
	if err == nil {
		rule, err = rule.In(f.world)
	}
	f.rule = &rule
	return f.board.BlameAll(err)
}

// stateOrFirst follows Golly in reading a state that the rule lacks as 1: MCell saves ages as states.
// It does not under an automaton.
func (f *mcellFile) stateOrFirst(state int) (uint8, error) {
	rule := cmp.Or(f.rule, new(life.Rule))
	if f.ruleErr == nil && state >= max(rule.States(), f.markedStates) && !rule.Abilities().Automaton {
		return 1, nil
	}
	return f.state(state)
}
