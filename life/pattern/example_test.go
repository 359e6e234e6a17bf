package pattern_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/lifereel/lifereel/life/pattern"
)

func ExampleRead() {
	p, err := pattern.Read(strings.NewReader("x = 3, y = 3, rule = 23/36\nbo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	rule, err := p.Rule()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rule, p.Seed().Population(), p.Box())
	// Output: B36/S23 5 [-1, -1, 3, 3]
}
