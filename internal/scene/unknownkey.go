package scene

import (
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

func (c *checker) unknownKey(pair yamltree.Pair, names []string) error {
	return mistake.New("unknown key "+mistake.Quote(pair.Key.Text), c.unknownKeyHint(pair, names))
}

func (c *checker) unknownKeyHint(pair yamltree.Pair, names []string) string {
	const commaEndsValue = "inside { } a comma ends a value: "
	if pair.Value.Kind == yamltree.Null {
		startsWithDigit := pair.Name != "" && pair.Name[0] >= '0' && pair.Name[0] <= '9'
		mayBeText := slices.Contains(names, "label") || strings.Contains(pair.Name, " ")
		followsComma := pair.Key.Place.Column > 1 && strings.Contains(pair.Key.Place.Text, ", "+pair.Key.Text)
		switch {
		case strings.Contains(pair.Name, ":"):
			return "put a space after the colon"
		case startsWithDigit:
			return commaEndsValue + "write 0.5 for a decimal comma, 1000 for 1,000, and put quotes around text"
		case mayBeText && followsComma:
			return commaEndsValue + "put quotes around text that has one"
		}
	}
	if slices.Contains(names, "near") && strings.TrimSuffix(pair.Name, "s") == "neighbor" {
		return `did you mean "near"?`
	}
	if slices.Contains(names, "follow") && slices.Contains([]string{"center", "width", "rotate"}, pair.Name) {
		return pair.Name + " belongs in one of the camera's keys, as in keys: [{generation: 0, rotate: 30}]"
	}
	if where := c.homeOf(pair.Name); where != "" {
		return pair.Name + " belongs " + where
	}
	return suggest.Hint(pair.Name, names, "the keys here are "+strings.Join(names, ", "))
}

// home is a section, and how to tell a user where it is.
type home struct {
	where string
	keys  []key
}

func allHomes() []home {
	return []home{
		{"at the top level, not indented", new(sceneKeys).table()},
		{"under seed", new(partKeys).table()},
		{"under soup", new(soupKeys).table()},
		{"under rule", new(ruleKeys).table()},
		{"under world", new(worldKeys).table()},
		{"under time", new(timeKeys).table()},
		{"under canvas", new(canvasKeys).table()},
		{"under camera", new(cameraKeys).table()},
		{"under style", new(styleKeys).table()},
		{"under music", new(musicKeys).table()},
		{"in an overlay", new(overlayKeys).table()},
		{"under sheet", new(sheetKeys).table()},
		{"in a shot", shotList.ownKeys()},
		{"in a panel", panelList.ownKeys()},
		{"in a layer", layerList.ownKeys()},
		{"in an output", new(outputKeys).table()},
		{"in a track", new(trackKeys).table()},
	}
}

// homeOf says where a key that has strayed from its section belongs, or returns "".
func (c *checker) homeOf(name string) string {
	var places []string
	for _, h := range c.homes {
		if slices.Contains(keyNames(h.keys), name) {
			places = append(places, h.where)
		}
	}
	return suggest.Or(places)
}
