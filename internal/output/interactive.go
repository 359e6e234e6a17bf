package output

import "context"

// Interactive is the format of a page that runs a rule. It shares its extension with the film's, so a key picks it.
var Interactive = &Format{
	Name: "html", Holds: Pattern, open: openInteractive, amend: func(r *Result, _ *Work) { r.Generation = nil },
}

func openInteractive(_ context.Context, base *fileSink) (Sink, error) {
	_, err := base.file.Write(*base.out.Page)
	return base, err
}
