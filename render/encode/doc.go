// Package encode writes pictures as PNG, GIF, APNG and video.
//
// A [PNG] writes one picture at a time. A [GIF], an [APNG] and a [Video] stream an animation: its
// frames are prepared on any number of goroutines, and then written in order.
//
// Pictures of cells are long runs of one colour in rows that repeat. For an *image.Paletted, the
// encoders do work for each run rather than for each pixel, which is many times faster.
package encode
