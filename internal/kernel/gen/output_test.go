package main

import (
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"
)

// compiledConstructs returns a module that holds the package in testdata, and what the compiler makes of it.
func compiledConstructs(t *testing.T) (folder string) {
	t.Helper()
	folder = t.TempDir()
	err := os.CopyFS(folder, os.DirFS("testdata/constructs"))
	if err != nil {
		t.Fatal(err)
	}
	putFile(t, folder, "go.mod", "module constructs\n\ngo 1.26\n")
	mustCompile(t, folder)
	return folder
}

func mustCompile(t *testing.T, folder string) {
	t.Helper()
	output, err := runCompiler(t, folder)
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

// mustRunGo runs the go command with some more environment, and returns what it printed.
func mustRunGo(t *testing.T, folder string, env []string, args ...string) string {
	t.Helper()
	command := exec.Command("go", args...)
	command.Dir = folder
	command.Env = append(command.Environ(), "GOFLAGS=", "GOWORK=off")
	command.Env = append(command.Env, env...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s with %v: %v\n%s", strings.Join(args, " "), env, err, output)
	}
	return string(output)
}

// expectSameBits runs the package's own test, which compares each kernel's assembly with its Go function.
func expectSameBits(t *testing.T, env []string, flags ...string) {
	t.Helper()
	folder := compiledConstructs(t)
	output := mustRunGo(t, folder, env, append([]string{"test", "-v", "-vet=asmdecl"}, flags...)...)
	compared := strings.Count(output, "--- PASS: TestSameBits/")
	kernels := strings.Count(folderContents(t, folder)["kernels.go"], "//kernel:export ")
	if compared != kernels {
		t.Errorf("%d of %d kernels were compared:\n%s", compared, kernels, output)
	}
}

func TestAVX2GivesTheSameBitsAsGoForEveryConstruct(t *testing.T) {
	if runtime.GOARCH != "amd64" || !cpu.X86.HasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	t.Parallel()
	expectSameBits(t, []string{"GOARCH=amd64"})
}

func TestNEONGivesTheSameBitsAsGoForEveryConstruct(t *testing.T) {
	t.Parallel()
	if runtime.GOARCH == "arm64" {
		expectSameBits(t, []string{"GOARCH=arm64"})
		return
	}
	emulator, err := exec.LookPath("qemu-aarch64-static")
	if err != nil || testing.Short() {
		t.Skip("it needs qemu-aarch64-static, and a standard library built for arm64")
	}
	expectSameBits(t, []string{"GOARCH=arm64"}, "-exec", emulator)
}

// simdToolchain returns the environment of a Go that assembles WebAssembly SIMD, and its root. It downloads nothing.
func simdToolchain(t *testing.T) (env []string, root string) {
	t.Helper()
	env = []string{"GOPROXY=off"}
	if version.Compare(runtime.Version(), wasm{}.traits().release) < 0 {
		env = append(env, "GOTOOLCHAIN=go1.27.3")
	}
	command := exec.Command("go", "env", "GOROOT")
	command.Env = append(command.Environ(), env...)
	output, err := command.Output()
	if err != nil {
		t.Skip("it needs Go 1.27, which `GOTOOLCHAIN=go1.27.3 go version` fetches")
	}
	return env, strings.TrimSpace(string(output))
}

func TestWebAssemblyGivesTheSameBitsAsGoForEveryConstruct(t *testing.T) {
	_, err := exec.LookPath("node")
	if err != nil || testing.Short() || runtime.GOOS == "windows" {
		t.Skip("it needs Node.js, bash, and a standard library built for js/wasm")
	}
	t.Parallel()
	env, root := simdToolchain(t)
	runner := "bash '" + filepath.Join(root, "lib/wasm/go_js_wasm_exec") + "'"
	expectSameBits(t, append(env, "GOOS=js", "GOARCH=wasm"), "-exec", runner)
}

func TestThePackageBuildsWithoutItsAssembly(t *testing.T) {
	t.Parallel()
	folder := compiledConstructs(t)
	assembly := mustRunGo(t, folder, nil, "list", "-tags=purego", "-f={{len .SFiles}}")
	if strings.TrimSpace(assembly) != "0" {
		t.Errorf("the purego tag leaves %s files of assembly", assembly)
	}
	mustRunGo(t, folder, nil, "build", "-tags=purego")
}

func TestTheOutputDependsOnTheSourceAlone(t *testing.T) {
	t.Parallel()
	want := folderContents(t, compiledConstructs(t))
	folder := compiledConstructs(t)
	mustCompile(t, folder) // This run finds the output of the one before.
	got := folderContents(t, folder)
	for name := range want {
		if got[name] != want[name] {
			t.Errorf("%s differs between two runs", name)
		}
	}
}
