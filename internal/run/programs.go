package run

import (
	"github.com/lifereel/lifereel/internal/outside"
	"github.com/lifereel/lifereel/internal/scene"
)

// checkPrograms reports an outside program that a wanted output needs and that is not installed.
func (o Options) checkPrograms(s *scene.Scene) (err error) {
	for _, out := range s.Outputs {
		if err == nil && o.wants(out) && out.Format.Video() {
			err = outside.FFmpeg.Check()
		}
		if err == nil && o.wants(out) && s.Music.SoundFont != "" && s.Audible(out) {
			err = outside.FluidSynth.Check()
		}
	}
	return err
}
