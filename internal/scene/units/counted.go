package units

import "fmt"

// Counted returns "1 frame" or "2 frames".
func Counted(n any, noun string) string {
	if fmt.Sprint(n) != "1" {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
