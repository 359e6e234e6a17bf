// Encode writes package encode's AVX2 code, which converts pixels to a video's colours and prepares a PNG's rows.
package main

import "github.com/mmcloughlin/avo/build"

const vectorBytes = 32

func main() {
	convert()
	adler()
	dropAlpha()
	build.Generate()
}
