package run

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/lifereel/lifereel/internal/scene"
)

// mostRehearsed is the most pixels, in all its frames, of a piece whose size is tried ahead.
const mostRehearsed = 1 << 34

// CheckSize reports whether an output with a max_size can be made to fit, by making it in a temporary
// folder. It leaves a very large piece to the render.
func (p *Plan) CheckSize(ctx context.Context) error {
	out := p.Scene.Outputs[0] // one with a max_size has a plan to itself
	if out.MaxBytes == 0 || p.Book != nil && p.Book.Size.X*p.Book.Size.Y*p.Frames > mostRehearsed {
		return nil
	}
	scratch, err := os.MkdirTemp("", "lifereel-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	options := p.options
	options.scratch = scratch
	options.Warn = nil
	// The smallest picture is much the quickest to try, and mostly fits.
	for _, e := range []economy{p.thriftiest(out), {}} {
		rehearsal, err := newPlan(ctx, p.Scene, options, e)
		if err != nil {
			continue // too small for its text, perhaps
		}
		if e == (economy{}) {
			_, err = rehearsal.Render(ctx)
			return err
		}
		_, err = rehearsal.attempt(ctx)
		if _, over := errors.AsType[*overBudget](err); !over {
			return err
		}
	}
	return context.Cause(ctx)
}

// thriftiest returns an economy that a render would come to before it gave up.
func (p *Plan) thriftiest(out scene.Output) economy {
	switch {
	case !out.Picture() || out.Format.Vector():
		return economy{}
	case out.Format.Video():
		return economy{loss: mostLoss, shrink: leastShrink}
	}
	return economy{shrink: leastShrink}
}

func (o Options) rehearsing() bool { return o.scratch != "" }

// pathOf returns where an output is written.
func (o Options) pathOf(out scene.Output) string {
	if o.rehearsing() {
		return filepath.Join(o.scratch, filepath.Base(out.Path))
	}
	return out.Path
}
