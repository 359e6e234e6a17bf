// Package render is the way in for Go programs. It renders scenes, and draws cells without one.
//
// [Load] reads a scene from any file system, and [Open] takes what the lifereel command does. [Scene.Check] then
// says what it would make, [Scene.Write] makes its outputs, and [Scene.Frame] draws one frame in memory. Each
// stops soon after its context is done. An error in a scene gives its place, and what to do about it.
//
// To draw a run of your own, describe the canvas and the style with a [Picture]. Package encode saves pictures
// as PNG, GIF, APNG or video.
package render
