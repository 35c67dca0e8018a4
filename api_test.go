package clinker_test

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
)

var addAPI = flag.Bool("add-api", false, "add what is new to api.txt")

var public = []string{
	"blueprint", "components", "ecs", "jobs", "model", "physicstest", "render",
	"systems/buoyancy", "systems/character", "systems/mover", "systems/physics", "systems/ragdoll", "viewer",
}

// compiled imports packages as the go command has built them.
var compiled = sync.OnceValue(func() types.Importer {
	archives := map[string]string{}
	for line := range strings.Lines(string(must(exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "./...").Output()))) {
		path, archive, _ := strings.Cut(strings.TrimSpace(line), " ")
		archives[path] = archive
	}
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(archives[path]) })
})

// spell leaves out the names of parameters, on which no program depends.
func spell(t types.Type) string {
	if f, ok := t.(*types.Signature); ok {
		unnamed := func(list *types.Tuple) *types.Tuple {
			var bare []*types.Var
			for v := range list.Variables() {
				bare = append(bare, types.NewParam(token.NoPos, nil, "", v.Type()))
			}
			return types.NewTuple(bare...)
		}
		t = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return types.TypeString(t, func(p *types.Package) string { return strings.TrimPrefix(p.Path(), module) })
}

// describe returns a line for each thing about an object that a program can rely on.
func describe(object types.Object) (lines []string) {
	add := func(format string, args ...any) {
		lines = append(lines, strings.TrimPrefix(object.Pkg().Path(), module)+"."+object.Name()+fmt.Sprintf(format, args...))
	}
	switch object := object.(type) {
	case *types.Const:
		add(" %s = %s", spell(object.Type()), object.Val())
	case *types.TypeName:
		named := object.Type()
		if fields, ok := named.Underlying().(*types.Struct); !ok {
			add(" type %s", spell(named.Underlying()))
		} else {
			if add(" struct"); types.Comparable(named) {
				add(" is comparable")
			}
			for field := range fields.Fields() {
				if field.Exported() {
					add(".%s %s", field.Name(), spell(field.Type()))
				}
			}
		}
		for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
			if f := method.Obj().(*types.Func); f.Exported() {
				add(".%s of %s %s", f.Name(), map[bool]string{true: "a pointer", false: "a value"}[types.NewMethodSet(named).Lookup(nil, f.Name()) == nil], spell(f.Type()))
			}
		}
	default:
		add(" %s", spell(object.Type()))
	}
	return lines
}

// TestReleasedAPIStillStands holds the promise that a program written against a release works in every later one.
func TestReleasedAPIStillStands(t *testing.T) {
	fresh := map[string]bool{}
	for _, path := range public {
		scope := must(compiled().Import(module + path)).Scope()
		for _, name := range scope.Names() {
			for _, line := range describe(scope.Lookup(name)) {
				if fresh[line] = true; !token.IsExported(name) {
					delete(fresh, line)
				}
			}
		}
	}
	recorded := strings.FieldsFunc(string(must(os.ReadFile("api.txt"))), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range recorded {
		if !fresh[line] {
			t.Errorf("gone or changed: %s", line)
		}
		delete(fresh, line)
	}
	if all := slices.AppendSeq(recorded, maps.Keys(fresh)); *addAPI {
		slices.Sort(all)
		if err := os.WriteFile("api.txt", []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if len(fresh) > 0 {
		t.Errorf("new, and a promise once released; record it with go test -run API . -add-api:\n%s", strings.Join(slices.Sorted(maps.Keys(fresh)), "\n"))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
