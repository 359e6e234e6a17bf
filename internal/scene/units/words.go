package units

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
)

// Decimal returns a fraction to three places, without trailing zeros.
func Decimal(r *big.Rat) string {
	return strings.TrimSuffix(strings.TrimRight(r.FloatString(3), "0"), ".")
}

// FileSize returns a number of bytes in three digits and a unit.
func FileSize(bytes int64) string {
	size := float64(bytes)
	units := []string{"bytes", "kB", "MB", "GB", "TB"}
	for size >= 999.5 && len(units) > 1 {
		size /= 1000
		units = units[1:]
	}
	return fmt.Sprintf("%.3g %s", size, units[0])
}

// Counted returns "1 frame" or "2 frames".
func Counted(n any, noun string) string {
	if fmt.Sprint(n) != "1" {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

var plainWord = lazyregexp.New(`^[\pL\pN_./-]+$`)

// Argument returns a file's name as it is typed in a shell.
func Argument(file string) string {
	if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	if plainWord.MatchString(file) {
		return file
	}
	return "'" + strings.ReplaceAll(file, "'", `'\''`) + "'"
}
