package lenia

import (
	"fmt"
	"hash/fnv"
	"math"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/mistake"
)

func TestRulesReadBackAsTheyAreSpelled(t *testing.T) {
	for text, want := range map[string]string{
		"lenia":                               "Lenia,R13,T10,B1,M0.15,S0.015",
		"lenia,r18,t2,b010/020;1,m.26,s.036":  "Lenia,R18,T2,B1/2;1,M0.26,S0.036",
		"lenia,r18,t2.5,b0.5;1,m.26,s0.0360":  "Lenia,R18,T2.5,B1/2;1,M0.26,S0.036",
		"Lenia,R2,T1,B1,M0.35,S0.07,K4,G3":    "Lenia,R2,T1,B1,M0.35,S0.07,K4,G3",
		"Lenia,R1,T10,B1,M0.15,S0.015":        "radius of 1",
		"Lenia,R13,T10,B1/0,M0.15,S0.015":     "peaks",
		"Lenia,R13,T10,B0,M0.15,S0.015":       "no cell lies",
		"Lenia,R13,T10,B1,M0.1.5,S0.015":      "mu must be",
		"Lenia,R13,T10,B1,M0.15,S0.015,K1,G4": "not known",
		"Lenia,R13":                           "cannot read",
	} {
		rule, err := Parse(text)
		if err == nil && rule.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v and %v, want %s", text, rule, err, want)
		}
	}
}

func TestDecayIsTheExponential(t *testing.T) {
	for x := 0.0; x < 60; x += 0.37 {
		if got, want := decay(x), math.Exp(-x); math.Abs(got-want) > 1e-12 {
			t.Errorf("decay(%v) = %v, want %v", x, got, want)
		}
	}
}

func TestShapesAreThoseThatWerePublished(t *testing.T) {
	for shape, want := range map[Shape][3]float64{
		Polynomial: {math.Pow(0.36, 4), 1, math.Pow(0.64, 4)}, Exponential: {math.Exp(4 - 1/0.09), 1, math.Exp(-2.25)},
		Step: {0, 1, 0}, Staircase: {0.5, 1, 0},
	} {
		for i, across := range []float64{0.1, 0.5, 0.8} {
			if got := shape.ringHeight(across); math.Abs(got-want[i]) > 1e-9 {
				t.Errorf("ring %d is %v high at %v, want %v", shape, got, across, want[i])
			}
		}
	}
	twoSigmasOff := map[Shape]float64{Polynomial: 2*math.Pow(5.0/9, 4) - 1, Exponential: 2*math.Exp(-2) - 1, Step: -1}
	for shape, want := range twoSigmasOff {
		r := Rule{Mu: 0.3, Sigma: 0.05, Growth: shape}
		if r.growth(0.3) != 1 || math.Abs(r.growth(0.2)-want) > 1e-9 {
			t.Errorf("growth %d is %v at its centre and %v two sigmas off", shape, r.growth(0.3), r.growth(0.2))
		}
	}
}

// Saved scenes depend on the tables, so this sum holds on every processor and in every release.
func TestTablesNeverChange(t *testing.T) {
	sum := fnv.New32a()
	rules := []string{"Lenia", "Lenia,R27,T7,B1/2;1;2/3,M0.26,S0.036,K2,G2", "Lenia,R9,T1,B1,M0.3,S0.1,K4,G3"}
	for _, text := range rules {
		rule, _ := Parse(text)
		_, _ = fmt.Fprint(sum, *rule.Tables())
	}
	if sum.Sum32() != 0x1a17e526 {
		t.Errorf("the tables' checksum is %#x", sum.Sum32())
	}
}

const params = `"params": {"R": 5, "T": 10, "b": "1, 1/2", "m": 0.2, "s": 0.03}`

func TestACreatureIsFoundByItsCodeOrItsName(t *testing.T) {
	file := `[{"code": ">1", "name": "a heading"}, {"code": "a1", "name": "First one", ` + params + `, "cells": "o!"},
		{"code": "A1", "name": "Second", ` + params + `, "cells": "$2.pA2o$b!"}]`
	catalogue, err := Read([]byte(file))
	if err != nil || !IsFile([]byte(file)) || IsFile([]byte(`{"version": 2, "code": 1}`)) {
		t.Fatal("the file was not recognised, or a scene was", err)
	}
	for name, want := range map[string]string{
		"A1":        "x = 5, y = 3, rule = Lenia,R5,T10,B1;1/2,M0.2,S0.03:T48,27\n$2.pA2yO$b!",
		"first-ONE": "\nyO!",
		"":          "has 2 creatures",
		"Secund":    `did you mean "Second"`,
		"a heading": "no creature called",
	} {
		found, err := catalogue.Find(name)
		var got string
		if err == nil {
			got, _ = found[0].RLE()
		} else {
			got = mistake.From(err).What + mistake.From(err).Hint
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}

func readFirst(file string) error {
	catalogue, err := Read([]byte(file))
	if err == nil {
		_, err = catalogue[0].RLE()
	}
	return err
}

func TestFilesThatCannotBeRunSayWhy(t *testing.T) {
	for file, want := range map[string]string{
		`{` + params + `, "cells": "A$A%A$A!"}`:   "more than two dimensions",
		`{` + params + `, "cells": "A?A!"}`:       `from "?A"`,
		`{` + params + `}`:                        "cannot read this creature's cells",
		`{` + params + `, "cells": "A`:            "not sound JSON",
		`{"params": [{"R": 5}], "cells": "A!"}`:   "several kernels",
		`{"params": {"R": "big"}, "cells": "A!"}`: "cannot read this creature's params",
		`{"params": {"R": 5}, "cells": "A!"}`:     "0 steps",
		`[{"code": ">1"}]`:                        "no creature",
	} {
		if err := readFirst(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", file, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`{` + params + `, "cells": "2.pA$o!"}`)
	f.Fuzz(func(t *testing.T, file string) {
		if err := readFirst(file); err != nil && mistake.From(err).Hint == "" {
			t.Errorf("%v has no advice", err)
		}
	})
}
