package run

import (
	"fmt"
	"slices"

	"github.com/lifereel/lifereel/internal/output/outside"
	"github.com/lifereel/lifereel/internal/scene"
)

// checkPrograms reports an outside program, an encoder or an instrument that a wanted output needs and lacks.
func (o Options) checkPrograms(s *scene.Scene) error {
	wanted := slices.DeleteFunc(slices.Clone(s.Outputs), func(out scene.Output) bool { return !o.wants(out) })
	for _, out := range wanted {
		if !out.Format.Video() {
			continue
		}
		if err := outside.VideoEncoders(out.Format == scene.WebM, s.Audible(out)).Check(); err != nil {
			return fmt.Errorf("cannot make %s: %w", out.Path, err)
		}
	}
	if s.Music.SoundFont == "" || !slices.ContainsFunc(wanted, s.Audible) {
		return nil
	}
	warnings, err := s.Music.CheckInstruments(s.Music.SoundFont)
	if err != nil {
		return s.Blame(err, "music.soundfont")
	}
	for _, warning := range warnings {
		o.warn(warning)
	}
	return outside.FluidSynth.Check()
}
