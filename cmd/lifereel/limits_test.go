//go:build linux

package main

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

// refusal is a scene, and some words of the message that refuses it.
type refusal struct{ scene, words string }

// pastLimits has a refusal for each limit.
func pastLimits() map[string]refusal {
	const block = "seed: block\n"
	aliases := "a: &a [1, 1, 1, 1, 1, 1, 1, 1, 1]\n"
	for c := 'b'; c < 'z'; c++ {
		aliases += fmt.Sprintf("%c: &%[1]c [%s]\n", c, strings.Repeat("*"+string(c-1)+", ", 9))
	}
	soupPanels := strings.Repeat("{seed: {soup: {size: 8192x8192}}}, ", 64)
	return map[string]refusal{
		"scene size":    {block + strings.Repeat("# a comment\n", 100_000), "MB"},
		"nesting":       {block + "title: " + strings.Repeat("[", 400_000), "nest"},
		"aliases":       {block + aliases, "200000 values"},
		"digits":        {block + "time: {to: 9^999999999}", "digits"},
		"pattern size":  {"seed: sparse.rle", "MB"},
		"gunzip":        {"seed: bomb.rle.gz", "MB"},
		"run count":     {`seed: {cells: "999999999999o!"}`, "too"},
		"coordinates":   {`seed: {cells: "99999999999999999999b o!"}`, "10^18"},
		"pipe":          {"seed: {file: pipe.rle}", "not a"},
		"device":        {"seed: {image: /dev/zero}", "not a"},
		"soup":          {"seed: {soup: {size: 20000x20000}}", "too large"},
		"many soups":    {"seed: [" + strings.Repeat("{soup: {size: 16384x16384}}, ", 200) + "]", "too large"},
		"panels' soups": {block + "panels: [" + soupPanels + "]", "too large"},
		"world":         {block + "world: {size: 9000000000x9}", "at most"},
		"image":         {"seed: {image: vast.png}", "pixels"},
		"text":          {"seed: {text: " + strings.Repeat("W", 5000) + ", height: 8000}", "cells"},
		"canvas":        {block + "canvas: {size: 70000x9}", "too large"},
		"paper":         {block + "canvas: {size: A0, dpi: 9000}", "too large"},
		"GIF size":      {block + "canvas: {size: 60000x60000}", "cannot have frames"},
		"GIF rate":      {block + "time: {fps: 51}", "cannot play"},
		"video size":    {block + "canvas: {size: 20000x100}\noutputs: a.mp4", "cannot have frames"},
		"PDF size":      {block + "canvas: {size: 600x600cm, dpi: 10}\noutputs: a.pdf", "5.08 m"},
		"pages":         {block + "time: {to: 5000}\noutputs: {file: a.pdf, pages: true}", "pages"},
		"rows":          {block + "time: {to: 1e9}\noutputs: a.csv", "rows"},
		"frames":        {block + "time: {to: 1e12}", "frames"},
		"exposure":      {block + "time: {to: 1e12}\nstyle: {color_by: heat}\noutputs: a.png", "gather"},
		"steps":         {block + "time: {to: 1e9}\noutputs: a.mid", "steps"},
		"MIDI tempo":    {block + "time: {tempo: 1}\noutputs: a.mid", "tempo"},
		"sound":         {block + "time: {length: 500min}\noutputs: a.wav", "WAV"},
		"variations":    {block + "vary: {style.span: 1..1000, style.trail: 1..1000}", "variations"},
		"varied output": {block + "vary: {title: 1..10000}\noutputs: [" + strings.Repeat("a.png, ", 20) + "]", "files"},
		"sheet":         {block + "sheet: {generations: 0..5000}", "generations"},
	}
}

func folderOfExcess(tb testing.TB) string {
	dir := tb.TempDir()
	var member bytes.Buffer
	packer := gzip.NewWriter(&member)
	Must(packer.Write(bytes.Repeat([]byte("b"), 1<<20)))
	Must(0, packer.Close())
	header := []byte("IHDR\x00\x01\x00\x00\x00\x01\x00\x00\x08\x06\x00\x00\x00")
	pngStart := append([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\x0d"), header...)
	for name, content := range map[string][]byte{
		"bomb.rle.gz": bytes.Repeat(member.Bytes(), 10_000),
		"sparse.rle":  nil,
		"vast.png":    binary.BigEndian.AppendUint32(pngStart, crc32.ChecksumIEEE(header)),
	} {
		Must(0, os.WriteFile(filepath.Join(dir, name), content, 0o666))
	}
	Must(0, os.Truncate(filepath.Join(dir, "sparse.rle"), 1<<32))
	Must(0, syscall.Mkfifo(filepath.Join(dir, "pipe.rle"), 0o666))
	return dir
}

// refuse renders a scene that is past a limit, and returns the megabytes that it took.
func refuse(tb testing.TB, dir, name string, want refusal) float64 {
	Must(0, os.WriteFile(filepath.Join(dir, "s.yaml"), []byte("version: 1\n"+want.scene), 0o666))
	command := exec.CommandContext(tb.Context(), "lifereel", "render", "s.yaml", "--out-dir", "out")
	command.Dir = dir
	out, err := command.CombinedOutput()
	_, statErr := os.Stat(filepath.Join(dir, "out"))
	if exitStatus(err) != exitMistake || !strings.Contains(string(out), want.words) || statErr == nil {
		tb.Errorf("%s: %v: %.300s", name, err, out)
	}
	return megabytesUsed(command)
}

func TestWhatIsPastALimitIsRefusedBeforeAnythingIsWritten(t *testing.T) {
	Heavy(t)
	dir := folderOfExcess(t)
	for name, want := range pastLimits() {
		refuse(t, dir, name, want)
	}
}

func BenchmarkRefusals(b *testing.B) {
	dir := folderOfExcess(b)
	var slowest, largest float64
	for b.Loop() {
		for name, want := range pastLimits() {
			start := time.Now()
			largest = max(largest, refuse(b, dir, name, want))
			slowest = max(slowest, time.Since(start).Seconds())
		}
	}
	b.ReportMetric(slowest, "slowest-s")
	b.ReportMetric(largest, "largest-MB")
}

func TestCellsABillionApartNeedNoMoreMemoryThanNeighbours(t *testing.T) {
	dir := t.TempDir()
	command := lifereel(t, dir, "render", "-", "--max-memory", "1MB",
		"-o", "a.gif", "-o", "a.svg", "-o", "a.mid", "-o", "a.rle", "-o", "a.csv")
	command.Stdin = strings.NewReader("version: 1\nseed: [blinker, {pattern: blinker, at: [1e9, 1e9]}]\ntime: {to: 9}")
	succeed(t, command)
	if size := Must(os.Stat(filepath.Join(dir, "a.rle"))).Size(); size > 200 {
		t.Errorf("the pattern takes %d bytes", size)
	}
}
