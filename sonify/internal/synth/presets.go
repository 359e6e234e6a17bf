package synth

import (
	"encoding/binary"
	"io"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/textfile"
)

// DrumBank is the bank in which a SoundFont keeps its drum kits.
const DrumBank = 128

// PresetNumber says where in a SoundFont a preset is.
type PresetNumber struct{ Bank, Program int }

// Preset is one instrument or drum kit of a SoundFont.
type Preset struct {
	Name string
	Keys [128]bool // whether it has a sound for each note
}

// CheckSoundFont reports whether a file is a SoundFont with all three of its parts.
func CheckSoundFont(path string) error {
	_, err := readTables(path)
	return err
}

// ReadPresets returns a SoundFont's presets, without reading its samples.
func ReadPresets(path string) (map[PresetNumber]Preset, error) {
	tables, err := readTables(path)
	if err != nil {
		return nil, err
	}
	presets := presetsIn(tables)
	if presets == nil {
		return nil, damaged(path)
	}
	return presets, nil
}

func damaged(path string) error {
	return mistake.Newf("the SoundFont %q is damaged or cut short", path).Try("fetch it again")
}

// readTables returns the chunks of a SoundFont's last part, by name.
func readTables(path string) (map[string][]byte, error) {
	// The tables' rows are numbered in 16 bits, so all nine take far less than this.
	const mostBytes = 64 << 20
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var head [12]byte
	if _, err := file.ReadAt(head[:], 0); err != nil || string(head[:4]) != "RIFF" || string(head[8:]) != "sfbk" {
		return nil, mistake.Newf("%q is not a SoundFont", path).
			Try("name a .sf2 or .sf3 file, unpacked from any archive")
	}
	end := int64(len(head))
	var size int64
	for _, part := range []string{"INFO", "sdta", "pdta"} {
		if _, err := file.ReadAt(head[:], end); err != nil || string(head[8:]) != part {
			return nil, damaged(path)
		}
		size = int64(binary.LittleEndian.Uint32(head[4:]))
		end += 8 + size
	}
	data, err := io.ReadAll(io.NewSectionReader(file, end-size, min(size, mostBytes)))
	if err != nil || size < 4 || int64(len(data)) < size {
		return nil, damaged(path)
	}
	return splitChunks(data[4:]), nil
}

// splitChunks returns the bodies of a row of chunks, by name. The last may be cut short.
func splitChunks(data []byte) map[string][]byte {
	tables := map[string][]byte{}
	for len(data) >= 8 {
		length := min(8+int64(binary.LittleEndian.Uint32(data[4:])), int64(len(data)))
		tables[string(data[:4])] = data[8:length]
		data = data[length:]
	}
	return tables
}

// presetsIn works out which notes each preset plays, or returns nil if the tables do not fit together.
// A preset's zones each give some notes to an instrument, and an instrument's zones to a sample.
func presetsIn(tables map[string][]byte) map[PresetNumber]Preset {
	const (
		nameSize  = 20
		programAt = 20
		bankAt    = 22
	)
	const instrumentGenerator, sampleGenerator = 41, 53
	headers := records{tables["phdr"], 38}
	ofPresets := zoneTables{headers, 24, tables["pbag"], tables["pgen"]}.zones(instrumentGenerator)
	ofInstruments := zoneTables{records{tables["inst"], 22}, 20, tables["ibag"], tables["igen"]}.zones(sampleGenerator)
	if ofPresets == nil || ofInstruments == nil {
		return nil
	}
	sampled := make([][128]bool, len(ofInstruments))
	for i, zones := range ofInstruments {
		sampled[i] = keysIn(zones)
	}
	presets := map[PresetNumber]Preset{}
	for i, zones := range ofPresets {
		var preset Preset
		preset.Name, _, _ = strings.Cut(string(headers.record(i)[:nameSize]), "\x00")
		for _, z := range zones {
			for key := z.low; key <= z.high && z.target < len(sampled); key++ {
				preset.Keys[key] = preset.Keys[key] || sampled[z.target][key]
			}
		}
		number := PresetNumber{Bank: headers.word(i, bankAt), Program: headers.word(i, programAt)}
		if _, taken := presets[number]; !taken {
			presets[number] = preset
		}
	}
	return presets
}

// keysIn returns whether each note is in any of some zones.
func keysIn(zones []zone) (keys [128]bool) {
	for _, z := range zones {
		for key := z.low; key <= z.high; key++ {
			keys[key] = true
		}
	}
	return keys
}

// records is a table whose rows have one size.
type records struct {
	data []byte
	size int
}

func (r records) count() int          { return len(r.data) / r.size }
func (r records) record(i int) []byte { return r.data[i*r.size:][:r.size] }
func (r records) word(i, at int) int  { return int(binary.LittleEndian.Uint16(r.record(i)[at:])) }

// zone gives the notes from low to high to an instrument or a sample.
type zone struct{ low, high, target int }

// zoneTables describe the presets, or the instruments. Each header points at its first bag and each bag at
// its first generator, so the next row says where they end.
type zoneTables struct {
	headers          records
	bagAt            int // in a header
	bags, generators []byte
}

// zones returns each header's zones, or nil if the tables do not fit together.
func (t zoneTables) zones(targetGenerator int) [][]zone {
	const keyRangeGenerator = 43
	bags, generators := records{t.bags, 4}, records{t.generators, 4}
	if !t.headers.pointsInOrder(t.bagAt, bags.count()-1) || !bags.pointsInOrder(0, generators.count()) {
		return nil
	}
	zones := make([][]zone, t.headers.count()-1)
	for i := range zones {
		defaults := zone{low: 0, high: 127, target: -1}
		first := t.headers.word(i, t.bagAt)
		for bag := first; bag < t.headers.word(i+1, t.bagAt); bag++ {
			z := defaults
			for g := bags.word(bag, 0); g < bags.word(bag+1, 0); g++ {
				amount := generators.word(g, 2)
				switch generators.word(g, 0) {
				case keyRangeGenerator:
					z.low, z.high = amount&0xff, min(amount>>8, 127)
				case targetGenerator:
					z.target = amount
				}
			}
			if z.target >= 0 {
				zones[i] = append(zones[i], z)
			} else if bag == first {
				defaults = z
			}
		}
	}
	return zones
}

// pointsInOrder reports whether there are rows, and one of their words never falls and never passes a limit.
func (r records) pointsInOrder(at, limit int) bool {
	for i := 1; i < r.count(); i++ {
		if r.word(i, at) < r.word(i-1, at) {
			return false
		}
	}
	return r.count() > 0 && r.word(r.count()-1, at) <= limit
}
