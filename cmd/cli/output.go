package cli

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cgt-go/cgt/internal/whole"
)

// outputStarts match the start of the CSV and the JSON that each command writes.
var outputStarts = map[string]*regexp.Regexp{
	"predict": regexp.MustCompile(`^id(,([^,"\n]*_)?(prediction|p_[^,"\n]*)|,"([^"]|"")*")+,error\n`),
	"explain": regexp.MustCompile(`^node,(element,)?(clusters,)?(attention,)?(cluster_level,node_level,)?gradient_x_input[,\n]|^{\n  "graph": ".*",\n  "model": `),
	"inspect": regexp.MustCompile(`^node,(element,)?clusters[,\n]|^{\n  "graph": ".*",\n  "nodes": \[\n    {\n      "(attributes|clusters|node)": `),
	"plot":    regexp.MustCompile(`^line,quantity,\w+,mean,low,high\n`),
}

// checkOutput refuses an --out that names an existing file, unless the same command
// wrote that file and it is no part of the data.
func (c *console) checkOutput(out string, data ...string) error {
	info, err := os.Stat(out)
	if out == "-" || err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil // there is nothing to lose, or writing will say what is wrong
	}
	for _, input := range data {
		if holds(input, info) {
			return fmt.Errorf("--out %s would overwrite part of the input %s: choose another file", out, input)
		}
	}
	if !c.wrote(out) {
		return fmt.Errorf("--out %s would overwrite a file that is not an output of cgt %s: choose another file, or remove this one", out, c.command)
	}
	return nil
}

// holds reports whether file is input, or lies in that folder.
func holds(input string, file fs.FileInfo) bool {
	paths := []string{input}
	entries, _ := os.ReadDir(input)
	for _, entry := range entries {
		paths = append(paths, filepath.Join(input, entry.Name()))
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && os.SameFile(info, file)
	})
}

func (c *console) wrote(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	const enough = 64 << 20 // for any header or picture
	content, _ := io.ReadAll(io.LimitReader(file, enough))
	for _, command := range []string{"predict", "plot", "explain", "inspect"} { // the last matches some of explain's too
		if outputStarts[command].Match(content[:min(len(content), 1<<20)]) {
			return command == c.command
		}
	}
	at := bytes.LastIndex(content, []byte("cgt "+c.command))
	return at >= 0 && bytes.HasPrefix(content[at:], c.signature(content[:at]))
}

// saveOutput has save write a file, and prints its name. A picture has no header to
// be known by, so it gets a signature, in a comment just before its end.
func (c *console) saveOutput(path string, save func(path string) error) error {
	if err := save(path); err != nil {
		return err
	}
	fmt.Fprintln(c.out, path)
	picture, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	sign := func(at int, opening, closing string) []byte {
		before := slices.Concat(picture[:at], []byte(opening))
		return slices.Concat(before, c.signature(before), []byte(closing), picture[at:])
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".svg":
		return whole.Write(path, sign(bytes.LastIndex(picture, []byte("</svg>")), "<!-- ", " -->\n"))
	case ".pdf":
		return whole.Write(path, sign(bytes.LastIndex(picture, []byte("startxref")), "% ", "\n"))
	case ".png": // a chunk is its length, its type, its data, and the checksum of those two
		const keyword, lastChunk = "Software\x00", 12
		at, length := len(picture)-lastChunk, len(keyword)+len(c.signature(nil))
		signed := sign(at, string(binary.BigEndian.AppendUint32(nil, uint32(length)))+"tEXt"+keyword, "....")
		chunk := signed[at+4 : at+8+length]
		binary.BigEndian.PutUint32(signed[at+8+length:], crc32.ChecksumIEEE(chunk))
		return whole.Write(path, signed)
	}
	return nil
}

// signature names the command. With its checksum of all before it, a picture that
// has been edited counts as the user's own.
func (c *console) signature(before []byte) []byte {
	return fmt.Appendf(nil, "cgt %s %08x", c.command, crc32.ChecksumIEEE(before))
}
