package lenia

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
)

// Catalogue is the creatures of a file.
type Catalogue []Creature

// Creature is one entry of a file.
type Creature struct {
	Code, Name string
	Params     json.RawMessage
	Cells      json.RawMessage
}

var fileStart = lazyregexp.New(`^\s*(\[\s*)?\{(?s:.*)"(params|cname|code)"\s*:`)

// IsFile reports whether some text, or its start, is meant as one of Lenia's files.
func IsFile(text []byte) bool {
	start := text[:min(len(text), 1<<16)]
	return fileStart.Match(start) && !bytes.Contains(start, []byte(`"version"`))
}

// Read reads a JSON file of one creature, or of a list in which entries without params are headings.
func Read(text []byte) (Catalogue, error) {
	entries := make(Catalogue, 1)
	var target any = &entries[0]
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) {
		target = &entries
	}
	if err := json.Unmarshal(text, target); err != nil {
		return nil, unreadable(text, err)
	}
	entries = slices.DeleteFunc(entries, func(c Creature) bool { return c.Params == nil })
	if len(entries) == 0 {
		return nil, mistake.New("this Lenia file has no creature", "a creature has params and cells")
	}
	return entries, nil
}

func unreadable(text []byte, err error) error {
	m := mistake.New("this Lenia file has a value of the wrong kind", "a creature's code and name are text")
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		m = mistake.Newf("this Lenia file is not sound JSON: %v", err).Try("mend it, or fetch it again")
		m.Line = 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
	}
	return m
}

// Find returns the creatures that have a code or a name. Letter case counts only where it tells codes apart. With no
// name, the file must have just one.
func (c Catalogue) Find(name string) (Catalogue, error) {
	if name == "" && len(c) == 1 {
		return c, nil
	}
	if name == "" {
		return nil, mistake.Newf("this file has %d creatures", len(c)).
			Try("choose one by its code or its name, as in {file: animals.json, name: %s}", c[0].Code)
	}
	var exact, loose Catalogue
	var names []string
	for _, creature := range c {
		names = append(names, creature.Code, creature.Name)
		switch {
		case creature.Code == name:
			exact = append(exact, creature)
		case strings.EqualFold(creature.Code, name), suggest.Fold(creature.Name) == suggest.Fold(name):
			loose = append(loose, creature)
		}
	}
	if exact != nil {
		return exact, nil
	}
	if loose != nil {
		return loose, nil
	}
	hint := suggest.Hint(name, names, fmt.Sprintf("give a code or a name, such as %s or %s", c[0].Code, c[0].Name))
	isOfGenus := func(other Creature) bool {
		return strings.HasPrefix(strings.ToLower(other.Name), strings.ToLower(name)+" ")
	}
	if i := slices.IndexFunc(c, isOfGenus); i >= 0 {
		hint = fmt.Sprintf("did you mean %q?", c[i].Name)
	}
	return nil, mistake.New("the file has no creature called "+mistake.Quote(name), hint)
}

// Rule returns the creature's.
func (c Creature) Rule() (Rule, error) {
	if bytes.HasPrefix(c.Params, []byte("[")) {
		return Rule{}, mistake.New("this creature has several kernels, which lifereel cannot run",
			"choose one from the first Lenia, which has a single set of params")
	}
	params := struct {
		B                  string
		R, T, M, S, Kn, Gn float64 // a whole number may be written as 13.0
	}{Kn: float64(Polynomial), Gn: float64(Polynomial)}
	err := json.Unmarshal(c.Params, &params)
	isWhole := func(x float64) bool { return x == float64(int32(x)) }
	if err != nil || !isWhole(params.R) || !isWhole(params.Kn) || !isWhole(params.Gn) {
		return Rule{}, mistake.New("cannot read this creature's params",
			`write them as in {"R": 13, "T": 10, "b": "1,1/2", "m": 0.15, "s": 0.015}`)
	}
	r := Rule{int(params.R), params.T, parsePeaks(params.B, ","), params.M, params.S, Shape(params.Kn),
		Shape(params.Gn)}
	return r, r.Check()
}

var runSyntax = lazyregexp.New(`^(\d{0,4})([.bo$]|[p-y]?[A-X])`)

// RLE returns the creature as a pattern file whose states stand for values in 255ths. It lies in a torus of 16:9 with
// room to swim.
func (c Creature) RLE() (string, error) {
	rule, err := c.Rule()
	if err != nil {
		return "", err
	}
	var cells string
	if json.Unmarshal(c.Cells, &cells) != nil {
		return "", mistake.New("cannot read this creature's cells", `they are text, as in "cells": "2.pA$yO!"`)
	}
	cells = strings.TrimSuffix(strings.Join(strings.Fields(cells), ""), "!")
	size, err := measure(cells)
	if err != nil {
		return "", err
	}
	room := RoomFor(rule, size)
	cells = strings.ReplaceAll(cells, "o", "yO") // here a plain live cell is a full one
	return fmt.Sprintf("x = %d, y = %d, rule = %v:T%d,%d\n%s!", size.X, size.Y, rule, room.X, room.Y, cells), nil
}

// measure returns the size of some run-length cells, with the empty ones that they spell out.
func measure(cells string) (size image.Point, err error) {
	size.Y = 1
	for x := 0; cells != ""; {
		m := runSyntax.FindStringSubmatch(cells[:min(len(cells), 6)])
		if m == nil && strings.ContainsAny(cells, "%#@") {
			return size, mistake.New("this creature has more than two dimensions", "choose a flat one")
		}
		if m == nil {
			return size, mistake.New("cannot read this creature's cells, from "+mistake.Quote(cells),
				"the file may be damaged; fetch it again")
		}
		cells = cells[len(m[0]):]
		count, _ := strconv.Atoi(m[1]) // none is 1
		if m[2] == "$" {
			size.Y += max(count, 1)
			x = 0
		} else {
			x += max(count, 1)
			size.X = max(size.X, x)
		}
	}
	return size, nil
}

// RoomFor returns the size of a world in which a creature can swim freely.
func RoomFor(rule Rule, creature image.Point) image.Point {
	height := max(5*rule.Radius, 2*max(creature.X, creature.Y))
	return image.Pt(16, 9).Mul(height/9 + 1)
}
