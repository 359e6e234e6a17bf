package life

import (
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
	}
}

func parseNameOrNotation(text string) (*rules.Rule, error) {
	parsed, err := rules.Parse(text)
	if err == nil {
		return parsed, nil
	}
	var names []string
	for _, named := range NamedRules() {
		if suggest.Fold(named.Name) == suggest.Fold(text) {
			return rules.Parse(named.Notation)
		}
		names = append(names, named.Name)
	}
	m := mistake.From(err)
	m.Hint = suggest.Hint(text, names, m.Hint)
	return nil, m
}
