package main

import (
	"os"
	"os/exec"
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

// mustRunGo runs the go command for an architecture, and returns what it printed.
func mustRunGo(t *testing.T, folder, arch string, args ...string) string {
	t.Helper()
	command := exec.Command("go", args...)
	command.Dir = folder
	command.Env = append(command.Environ(), "GOARCH="+arch, "GOFLAGS=", "GOWORK=off")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s for %s: %v\n%s", strings.Join(args, " "), arch, err, output)
	}
	return string(output)
}

// expectSameBits runs the package's own test, which compares each kernel's assembly with its Go function.
func expectSameBits(t *testing.T, arch string, flags ...string) {
	t.Helper()
	folder := compiledConstructs(t)
	output := mustRunGo(t, folder, arch, append([]string{"test", "-v", "-vet=asmdecl"}, flags...)...)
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
	expectSameBits(t, "amd64")
}

func TestNEONGivesTheSameBitsAsGoForEveryConstruct(t *testing.T) {
	t.Parallel()
	if runtime.GOARCH == "arm64" {
		expectSameBits(t, "arm64")
		return
	}
	emulator, err := exec.LookPath("qemu-aarch64-static")
	if err != nil || testing.Short() {
		t.Skip("it needs qemu-aarch64-static, and a standard library built for arm64")
	}
	expectSameBits(t, "arm64", "-exec", emulator)
}

func TestThePackageBuildsWithoutItsAssembly(t *testing.T) {
	t.Parallel()
	folder := compiledConstructs(t)
	assembly := mustRunGo(t, folder, runtime.GOARCH, "list", "-tags=purego", "-f={{len .SFiles}}")
	if strings.TrimSpace(assembly) != "0" {
		t.Errorf("the purego tag leaves %s files of assembly", assembly)
	}
	mustRunGo(t, folder, runtime.GOARCH, "build", "-tags=purego")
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
