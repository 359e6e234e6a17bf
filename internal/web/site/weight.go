package site

import "math"

// weight says how heavy the files of an exhibit may be.
type weight struct {
	// stillSide is the longest side of a still, in pixels.
	stillSide int
	// player is in bytes. A browser must fetch all of a player before it starts, but it streams a video.
	player int64
	// videoLoss is added to the CRF of the video that stands in for a heavier player.
	videoLoss int
	// download is in bytes. A heavier output is only named.
	download int64
}

var (
	// full is for a user's own scene, whose outputs may be nowhere else.
	full = weight{stillSide: 2000, player: 12_000_000, download: math.MaxInt64}
	// light is for a built-in scene, whose outputs any visitor can make with one command.
	light = weight{stillSide: 1600, player: 2_000_000, videoLoss: 7, download: 1_500_000}
)
