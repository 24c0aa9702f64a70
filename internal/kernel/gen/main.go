// Command gen writes the assembly of package kernel, and the Go functions that
// choose between its instruction sets, to the parent directory.
package main

import (
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
)

const withAssembly = "amd64 && !purego"

func main() {
	var signatures []signature
	for _, set := range []isa{avx2, avx512} {
		f := newFile(set)
		f.gemm()
		f.copies()
		f.arithmetic()
		f.activations()
		f.sums()
		f.norms()
		f.sparse()
		f.training()
		f.peak()
		write(strings.ToLower(set.name)+"_amd64.s", f.compile)
		signatures = f.signatures
	}
	write("simd_amd64.go", func() ([]byte, error) { return goSource(dispatchers, signatures) })
	write("simd_other.go", func() ([]byte, error) { return goSource(placeholders, signatures) })
}

func write(name string, content func() ([]byte, error)) {
	text, err := content()
	if err == nil {
		err = os.WriteFile(filepath.Join("..", name), text, 0o644)
	}
	if err != nil {
		log.Fatalf("%s: %v", name, err)
	}
}

// file is the assembly file of one instruction set.
type file struct {
	*build.Context
	isa
	signatures []signature
	tables     map[string]bool
	labels     int
}

func newFile(set isa) *file {
	f := &file{Context: build.NewContext(), isa: set, tables: map[string]bool{}}
	f.ConstraintExpr("!purego")
	return f
}

func (f *file) compile() ([]byte, error) {
	code, err := f.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(code); err != nil {
		return nil, err
	}
	if err := f.checkRegisters(code); err != nil {
		return nil, err
	}
	return printer.NewGoAsm(printer.Config{Name: "gen"}).Print(code)
}
