package scene_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
)

const animals = `[{"code": ">1", "name": "a heading"},
{"code": "D1", "name": "Dot", "params": {"R": 5.0, "kn": 1.0, "T": 4, "b": "1", "m": 0.2, "s": 0.03}, "cells": "$2.o!"},
{"code": "B2", "name": "Bar", "params": {"R": 6, "T": 4, "b": "1,1/3", "m": 0.3, "s": 0.04}, "cells": "2qC!"}]`

func massOf(cells life.Snapshot) float64 { return quadtree.Tree(cells).Mass() }

func TestARuleOfLeniaComesFromItsKeysAndThenItsCreature(t *testing.T) {
	inFolder(t, "animals.json", "\ufeff"+animals)
	for text, want := range map[string]string{
		"seed: {file: animals.json, name: bar}":                      "Lenia,R6,T4,B1;1/3,M0.3,S0.04:T64,36",
		"seed: {file: animals.json, name: D1, scale: 2.5}":           "Lenia,R13,T4,B1,M0.2,S0.03:T124,70",
		"seed: {file: animals.json, name: D1}\nrule.lenia.mu: 0.25":  "Lenia,R5,T4,B1,M0.25,S0.03:T48,27",
		"seed: block\nrule.lenia: {growth: step}\nworld.size: 40x30": "Lenia,R13,T10,B1,M0.15,S0.015,K1,G3:T40,30",
		"seed: orbium\nseed.scale: 2\nworld.size: 99x99":             "Lenia,R26,T10,B1,M0.15,S0.015:T99,99",
	} {
		lines := strings.Split(text, "\n")
		var sets []string
		for _, line := range lines[1:] {
			sets = append(sets, strings.Replace(line, ": ", "=", 1))
		}
		if got := load(t, lines[0], sets...).FirstLayer().Source.Rule.String(); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestSeedsOfLeniaHaveValues(t *testing.T) {
	inFolder(t, "animals.json", animals, "bars.png", greyBars())
	const under = "\nrule: lenia\nworld: {size: 600x200}"
	bars := seedOf(t, "seed: {image: bars.png, threshold: 1, width: 40}")
	rows := float64(bars.Bounds().Height.Int64())
	for text, want := range map[string]float64{
		"seed: {file: animals.json, name: B2}":                  2 * 51.0 / 255,
		"seed: {file: animals.json, name: B2, rotate: 90}":      2 * 51.0 / 255,
		"seed: {cells: 2qC!}" + under:                           2 * 51.0 / 255,
		"seed: glider" + under:                                  5,
		"seed: {pattern: orbium, scale: 3}":                     9 * massOf(seedOf(t, "seed: orbium")),
		"seed: {image: bars.png, width: 40}" + under:            rows * 40 / 2,
		"seed: {soup: {size: 600x200, density: 1}}" + under:     600 * 200 * 3 * 0.15,
		"seed: [orbium, {pattern: orbium, mode: erase}, block]": 4,
	} {
		if got := massOf(seedOf(t, text)); math.Abs(got/want-1) > 0.01 {
			t.Errorf("%s has a mass of %v, want %v", text, got, want)
		}
	}
	dot := seedOf(t, "seed: {file: animals.json, name: D1, at: [10, 10]}")
	Same(t, "a creature's box has its empty cells", dot, Cells{image.Pt(12, 11): 1})
}

func TestASoupOfLeniaComesAliveAndKeepsItsSymmetry(t *testing.T) {
	inFolder(t)
	for _, rule := range []string{"{}", "{radius: 18, peaks: [1/2, 1, 2/3], mu: 0.26, sigma: 0.036}"} {
		text := "seed: {soup: {size: 128x128, symmetry: D8}}\nworld: {size: 128x128}\nrule: {lenia: " + rule + "}"
		source := load(t, text).FirstLayer().Source
		cells := Evolve(t, source.Rule, source.Seed, 100)
		if share := float64(cells.Population().Int64()) / (128 * 128); share < 0.05 || share > 0.7 {
			t.Errorf("under %s, %v of the cells are alive", rule, share)
		}
		if !cells.Equal(cells.Mirror()) || !cells.Equal(cells.Rotate()) {
			t.Errorf("under %s the symmetry is lost", rule)
		}
	}
}

func TestLeniaKeepsToAMaskAndAThaw(t *testing.T) {
	inFolder(t)
	const soup = "seed: {soup: {size: 100x60}}\nrule: lenia\nworld:\n  size: 100x60\n  "
	source := load(t, soup+"thaw: {from: left, over: 100}").FirstLayer().Source
	cells := Evolve(t, source.Rule, source.Seed, 20)
	left, right := life.NewRect(-50, -30, 10, 60), life.NewRect(0, -30, 50, 60)
	if cells.Crop(left).Equal(source.Seed.Crop(left)) || !cells.Crop(right).Equal(source.Seed.Crop(right)) {
		t.Error("only the left should have changed")
	}
	source = load(t, soup+"mask: {text: O, height: 40, invert: true}").FirstLayer().Source
	cells = Evolve(t, source.Rule, source.Seed, 20)
	if cells.Empty() || !cells.Erase(seedOf(t, "seed: {text: O, height: 40}")).Equal(cells) {
		t.Error("there should be values, and none in the letter")
	}
}

func TestMistakesInLenia(t *testing.T) {
	inFolder(t, "animals.json", animals)
	for text, want := range map[string]string{
		"seed: animals.json":                                   "has 2 creatures",
		"seed: {file: animals.json, name: Dott}":               `did you mean "Dot"`,
		"seed: {pattern: orbium, name: O2u}":                   "name does nothing",
		"seed: {pattern: glider, scale: 2}":                    "scale does nothing",
		"seed: {pattern: orbium, scale: 1e30}":                 "must be from 2 to 256",
		"seed: {pattern: orbium, state: 1}":                    "values and no states",
		"seed: block\nrule: {lenia: {radius: 9}}":              "give the world a size",
		"seed: orbium\nworld: infinite":                        "give the world a size",
		"seed: orbium\nworld: {size: 5000x5000}":               "4096x4096",
		"seed: orbium\nworld: {size: 25x99}":                   "at least 26",
		"seed: orbium\nworld: {size: 99x99, edges: klein}":     "Lenia runs only",
		"seed: orbium\nrule: {lenia: {sigma: 0}}":              "sigma must be",
		"seed: orbium\nstyle: {color_by: fate, shape: square}": "no fate",
		"seed: orbium\noverlays: [{neighbors: true}]":          "no count of neighbours",
		"seed: glider\nstyle: {size_by: value}":                "only the cells of Lenia",
		"seed: orbium\noutputs: [a.cells]":                     "values of Lenia",
	} {
		_, err := tryLoad("version: 2\n" + text)
		if err == nil || !strings.Contains(mistake.Report(err), want) {
			t.Errorf("%s gives %v, want %q", text, mistake.Report(err), want)
		}
	}
	for text, want := range map[string]string{
		"seed: [orbium, scutium]":                     "another rule than the first",
		"seed: [{pattern: orbium, scale: 2}, orbium]": "a radius of 13, and the rule 26",
		"seed: orbium\nrule: life":                    "only its live cells",
	} {
		if warnings := load(t, text).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], want) {
			t.Errorf("%s warns %q, want %q", text, warnings, want)
		}
	}
}
