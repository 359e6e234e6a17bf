// Package encode writes pictures as PNG and GIF.
//
// A [PNG] writes one picture at a time. A [GIF] streams an animation: its frames are compressed by
// any number of [GIFCompressor] values, one to a goroutine, and then written in order.
//
// Pictures of cells are long runs of one colour in rows that repeat. For an *image.Paletted, both
// formats do work for each run rather than for each pixel, which is many times faster.
package encode
