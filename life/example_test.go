package life_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

func Example() {
	acorn, _ := pattern.Named("acorn")
	universe, err := life.NewUniverse(life.Rule{}, acorn.Seed(), life.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := universe.Advance(context.Background(), big.NewInt(5206)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(universe.Population())
	// Output: 633
}

func ExampleSnapshot_Samples() {
	block, _ := pattern.Named("block")
	cells := block.At(big.NewInt(1), big.NewInt(1)).Seed()
	for sample := range cells.Samples(life.NewRect(0, 0, 4, 4).Window(2)) {
		fmt.Println(sample.X, sample.Y, sample.Density)
	}
	// Output: 0 0 0.25
}
