package main

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifereel/lifereel/gallery"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/output/atomicfile"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/life/pattern"
)

//go:embed starter.yaml
var starterScene string

func newNewCommand() *cobra.Command {
	var from string
	command := &cobra.Command{
		Use:   "new FILE",
		Short: "Write a commented scene to start from",
		Long:  "Write a commented scene to start from. It never overwrites a file.",
		Example: `  lifereel new piece.yaml
  lifereel new piece.yaml --from tide-pool
  lifereel new piece.yaml --from acorn`,
		Args: oneArgument("file name", "piece.yaml"),
		RunE: func(_ *cobra.Command, args []string) error { return writeNewScene(args[0], from) },
	}
	command.Flags().StringVar(&from, "from", "", "start from the built-in scene or pattern called `NAME`")
	cobra.CheckErr(command.RegisterFlagCompletionFunc("from", completeBuiltIn))
	return command
}

func writeNewScene(path, from string) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case "":
		path += ".yaml"
	case ".yaml", ".yml":
	default:
		return mistake.Newf("a scene is a YAML file, and %q does not look like one", path).
			Try("end its name with .yaml")
	}
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	source, err := startingScene(from, name)
	if err != nil {
		return err
	}
	err = atomicfile.WriteNew(path, []byte(source))
	if errors.Is(err, fs.ErrExist) {
		return mistake.Newf("%s already exists", path).Try("choose another name; new never overwrites a file")
	}
	if err != nil {
		return err
	}
	typed := units.Argument(filepath.ToSlash(path))
	_, err = fmt.Printf("Wrote %s. Edit it, then run: lifereel render %s\n", path, typed)
	return err
}

// startingScene returns a gallery scene as it is, or the starter scene with a pattern for its seed.
func startingScene(from, name string) (string, error) {
	if example, ok := gallery.Named(from); ok {
		return example.Source, nil
	}
	from = cmp.Or(from, "r-pentomino")
	for _, entry := range pattern.Library() {
		if suggest.Fold(entry.Name) == suggest.Fold(from) {
			name = strings.ReplaceAll(name, "%", "")
			outputs := strconv.Quote(name+".gif") + ", " + strconv.Quote(name+".mid")
			return strings.NewReplacer("SEED", entry.Name, "OUTPUTS", outputs).Replace(starterScene), nil
		}
	}
	what := "there is no built-in scene or pattern called " + mistake.Quote(from)
	return "", mistake.New(what, scene.SuggestBuiltIn(from))
}
