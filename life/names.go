package life

import (
	"errors"
	"regexp"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/suggest"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// NamedRule is a rule that [ParseRule] knows by name.
type NamedRule struct{ Name, Notation, Description string }

// NamedRules returns the rules that have names.
func NamedRules() []NamedRule {
	return []NamedRule{
		{"Life", "B3/S23", "Conway's Game of Life"},
		{"HighLife", "B36/S23", "Much like Life, with a small pattern that copies itself"},
		{"Seeds", "B2/S", "Every cell dies at once, yet most patterns explode"},
		{"Day & Night", "B3678/S34678", "Live and dead regions behave alike"},
		{"Life without Death", "B3/S012345678", "Cells never die, and grow like frost, with ladders"},
		{"Maze", "B3/S12345", "Grows into winding corridors"},
		{"Mazectric", "B3/S1234", "A maze with longer, straighter corridors"},
		{"Coral", "B3/S45678", "Slow growth with a fine, branching texture"},
		{"Diamoeba", "B35678/S5678", "Solid diamonds with restless edges"},
		{"Amoeba", "B357/S1358", "Seething blobs that swell and shrink"},
		{"Anneal", "B4678/S35678", "Noise melts into smooth islands"},
		{"Vote", "B5678/S45678", "Each cell joins the majority around it"},
		{"2x2", "B36/S125", "Patterns made of 2×2 blocks stay made of them"},
		{"34 Life", "B34/S34", "Many small oscillators, and soups that explode"},
		{"Morley", "B368/S245", "Settles quickly, but has many slow ships"},
		{"Replicator", "B1357/S1357", "Every pattern turns into copies of itself"},
		{"Gnarl", "B1/S1", "One cell grows into an intricate square"},
		{"Serviettes", "B234/S", "Symmetric seeds spread like lace"},
		{"Walled Cities", "B45678/S2345", "Busy interiors behind still walls"},
		{"DryLife", "B37/S23", "Like Life, but large soups keep growing"},
		{"tlife", "B3/S2-i34q", "Life with two arrangements changed, and a common T-shaped ship"},
		{"Just Friends", "B2-a/S12", "Born from two neighbours, unless they touch each other"},
		{"Hex Life", "B2/S34H", "A Life-like rule on hexagons"},
		{"Fredkin", "B13/S13V", "Four neighbours; every pattern copies itself into a cross"},
		{"Brian's Brain", "/2/3", "Cells fire, then rest, and nearly everything flies"},
		{"Star Wars", "345/2/4", "Ships and lasers around solid walls"},
		{"Frogs", "12/34/3", "Small things that hop about"},
		{"Fireworks", "2/13/21", "Bursts with long, fading tails"},
		{"Lava", "12345/45678/8", "Thick flows with glowing seams"},
		{"Bloomerang", "234/34678/24", "Soft waves that open like flowers"},
		{"Bosco", "R5,C0,M1,S34..58,B34..45,NM", "Round bugs that crawl and collide"},
		{"Majority", "R4,C0,M1,S41..81,B41..81,NM", "A vote over 81 cells, which leaves smooth coasts"},
		{"Waffle", "R7,C0,M1,S100..200,B75..170,NM", "Blobs grow into a regular lattice"},
		{"Globe", "R8,C0,M0,S163..223,B74..252,NM", "Round patterns, like the surface of a planet"},
		{"Immigration", "Immigration", "Life in two colours; a newborn takes its parents' majority"},
		{"QuadLife", "QuadLife", "Life in four colours; three different parents give the fourth"},
		{"Rule 30", "W30", "One row a generation: chaos from a single cell"},
		{"Rule 90", "W90", "One row a generation: the Sierpinski triangle"},
		{"Rule 110", "W110", "One row a generation: particles on a striped ground"},
	}
}

// markedUp matches the History and Super rules, which run a two-state rule and add marks to it.
var markedUp = regexp.MustCompile(`(?i)^(.+?) *(?:History|Super)$`)

func parseNameOrNotation(text string) (*rules.Rule, error) {
	parsed, err := rules.Parse(text)
	if err == nil {
		return parsed, nil
	}
	if m := markedUp.FindStringSubmatch(text); m != nil && !markedUp.MatchString(m[1]) {
		if base, err := parseNameOrNotation(m[1]); err == nil && base.States == 2 {
			return base, nil
		}
	}
	if !errors.Is(err, rules.ErrUnknown) {
		return nil, err
	}
	var names []string
	for _, named := range NamedRules() {
		for _, name := range append(otherNames[named.Name], named.Name) {
			if suggest.Fold(name) == suggest.Fold(text) {
				return rules.Parse(named.Notation)
			}
		}
		names = append(names, named.Name)
	}
	if strings.HasPrefix(strings.ToLower(text), "hex") {
		return nil, mistake.New("unknown rule "+mistake.Quote(text), `for hexagons write "Hex Life", or end a rule with H, as in B2/S34H`)
	}
	if tableName.MatchString(text) {
		if strings.EqualFold(text, "WireWorld") {
			names = nil // it is no slip for Fireworks
		}
		return nil, mistake.Newf("%s is not a rule that lifereel knows; in Golly it needs a .rule table or an algorithm of its own, which lifereel cannot run", mistake.Quote(text)).
			Try("%s", suggest.Hint(text, names, `"lifereel list rules" shows the names that it knows`))
	}
	return nil, mistake.New(err.Error(), suggest.Hint(text, names, "write birth and survival counts, as in B3/S23"))
}

var (
	tableName  = regexp.MustCompile(`^[A-Za-z]{2}[\w+-]*$`)
	otherNames = map[string][]string{
		"Life": {"Conway", "Conway's Life", "Game of Life"}, "Day & Night": {"Day and Night"}, "Morley": {"Move"},
		"Bosco": {"Bosco's rule", "Bugs"}, "Brian's Brain": {"Brain"}, "Life without Death": {"LwoD", "Inkspot", "Flakes"},
	}
)
