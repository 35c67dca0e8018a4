// Command clinker turns models into blueprints, and shows how they float.
//
//	clinker import -draft 0.5 ship.glb     writes ship.json
//	clinker view ship.json                 floats it in a browser
//	clinker inspect -json ship.json        prints its size, colliders and hydrostatics
//
// Each takes a glTF, GLB, OBJ or STL model, a PNG height map, or a blueprint. docs/models.md is the manual.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
)

const usage = `usage: clinker COMMAND [flags] FILE

  import    turn a model or a height map into a blueprint
  view      float a model or a blueprint in a browser
  inspect   print its size, colliders and hydrostatics

FILE is .glb, .gltf, .obj, .stl, .png or .json. "clinker COMMAND -h" lists the flags.
`

// console is where a command prints. Only results go to out, so a script can read it.
type console struct {
	out, log io.Writer
}

var commands = map[string]func(ctx context.Context, args []string, c console) error{
	"import":  importFile,
	"view":    view,
	"inspect": inspect,
}

func main() {
	err := run(context.Background(), os.Args[1:], console{out: os.Stdout, log: os.Stderr})
	if err != nil {
		fmt.Fprintln(os.Stderr, "clinker:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, c console) error {
	if len(args) == 0 {
		return errors.New("a command is needed\n" + strings.TrimSpace(usage))
	}
	switch args[0] {
	case "help", "-h", "-help", "--help":
		_, err := io.WriteString(c.out, usage)
		return err
	}
	command := commands[args[0]]
	if command == nil {
		return fmt.Errorf("there is no command %q; it must be import, view or inspect", args[0])
	}
	err := command(ctx, args[1:], c)
	if errors.Is(err, flag.ErrHelp) {
		return nil
	}
	return err
}
