package models

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/nlpodyssey/safetensors"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/internal/whole"
	"github.com/cgt-go/cgt/layers"
	"github.com/cgt-go/cgt/layers/ops"
)

// FileName is the name of the model file in a run folder.
const FileName = "model.safetensors"

// docs/predicting.md describes the format.
const formatName = "cgt"

// storedMember is a Member without its parameters, which are tensors.
type storedMember struct {
	Featuriser json.RawMessage `json:"featuriser"`
	Scalings   []Scaling       `json:"scalings,omitempty"`
}

func tensorName(member int, p *ops.Parameter) string {
	return fmt.Sprintf("member%d/%s", member+1, p.Name)
}

// Save writes the model to a file, which appears whole or not at all.
func (m *Model) Save(path string) error {
	content, err := m.MarshalBinary()
	if err != nil {
		return err
	}
	return whole.Write(path, content)
}

// MarshalBinary returns the bytes of the model file.
func (m *Model) MarshalBinary() ([]byte, error) {
	tensors, members := map[string]safetensors.TensorView{}, make([]storedMember, len(m.members))
	var failures []error
	check := func(content []byte, err error) []byte {
		failures = append(failures, err)
		return content
	}
	for i, member := range m.members {
		members[i] = storedMember{check(member.Featuriser.MarshalJSON()), member.Scalings}
		for _, p := range member.Parameters.All() {
			single := ops.NewBuffer(ops.Float32, p.Rows*p.Cols)
			single.Set(p.Value.Values())
			view, err := safetensors.NewTensorView(safetensors.F32, []uint64{uint64(p.Rows), uint64(p.Cols)},
				check(binary.Append(nil, binary.LittleEndian, single.F32)))
			tensors[tensorName(i, p)], failures = view, append(failures, err)
		}
	}
	config := m.blueprint.Config
	config.Data = "" // a path on the trainer's machine is no business of the model's users
	metadata := map[string]string{
		"format": formatName, "format_version": strconv.Itoa(FormatVersion), "config": string(config.YAML()),
		"schema":  string(check(json.Marshal(m.blueprint.Schema))),
		"task":    string(check(json.Marshal(m.blueprint.Task))),
		"members": string(check(json.Marshal(members))),
	}
	if err := errors.Join(failures...); err != nil {
		return nil, err
	}
	metadata["sha256"] = checksum(metadata, tensors)
	return safetensors.Serialize(tensors, metadata)
}

// checksum covers the contents and not the layout, which other tools may change.
func checksum(metadata map[string]string, tensors map[string]safetensors.TensorView) string {
	h := sha256.New()
	for _, key := range []string{"config", "schema", "task", "members"} {
		io.WriteString(h, metadata[key])
	}
	for _, name := range sortedKeys(tensors) {
		io.WriteString(h, name)
		h.Write(tensors[name].Data())
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}

// Load opens a model: from the path of a model file or of a run folder, or from
// the bytes of a model file, such as go:embed gives.
func Load[Source string | []byte](source Source) (*Model, error) {
	if content, ok := any(source).([]byte); ok {
		return parse(content)
	}
	path := string(source)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, FileName)
		if _, err := os.Stat(path); err != nil {
			return nil, fmt.Errorf("%s holds no finished run: %w", source, err)
		}
	}
	content, err := readModelFile(path)
	if err != nil {
		return nil, err
	}
	m, err := parse(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// readModelFile stops after the first bytes of a file that is something else.
func readModelFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var content bytes.Buffer
	if _, err := content.ReadFrom(io.LimitReader(file, 16)); err != nil || !startsAsSafetensors(content.Bytes()) {
		return content.Bytes(), err
	}
	_, err = content.ReadFrom(file)
	return content.Bytes(), err
}

// startsAsSafetensors looks for the length of a header, and its opening brace.
func startsAsSafetensors(content []byte) bool {
	return len(content) > 8 && content[8] == '{' && binary.LittleEndian.Uint64(content) < 1<<32
}

func parse(content []byte) (*Model, error) {
	if !startsAsSafetensors(content) {
		return nil, errors.New("not a model file: it is not in the safetensors format")
	}
	metadata, tensors, err := readTensors(content)
	if err != nil {
		return nil, fmt.Errorf("the model file is cut short or corrupt: %w", err)
	}
	version, _ := strconv.Atoi(metadata["format_version"])
	switch {
	case metadata["format"] != formatName:
		return nil, errors.New("not a cgt model: another program wrote this safetensors file")
	case version > FormatVersion:
		return nil, fmt.Errorf("the model file has format version %d, newer than the %d that this program reads: upgrade cgt", version, FormatVersion)
	case version < 1 || metadata["sha256"] != checksum(metadata, tensors):
		return nil, errors.New("the model file is corrupt: its checksum does not match")
	}
	m, err := describe(metadata, len(tensors))
	if err != nil {
		return nil, fmt.Errorf("the model file does not fit this program: %w", err)
	}
	if err := m.fill(tensors); err != nil {
		return nil, err
	}
	return m, nil
}

func readTensors(content []byte) (metadata map[string]string, tensors map[string]safetensors.TensorView, err error) {
	// The library panics on some headers.
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%v", r)
		}
	}()
	_, header, err := safetensors.ReadMetadata(content)
	if err != nil {
		return nil, nil, err
	}
	file, err := safetensors.Deserialize(content)
	if err != nil {
		return nil, nil, err
	}
	tensors = map[string]safetensors.TensorView{}
	for _, t := range file.Tensors() {
		tensors[t.Name] = t.TensorView
	}
	return header.Metadata(), tensors, nil
}

// describe builds the model that the metadata describes, with fresh parameters.
func describe(metadata map[string]string, tensors int) (*Model, error) {
	bp, stored := Blueprint{Config: paper()}, []storedMember{}
	if err := errors.Join(
		bp.Config.ReadYAML(strings.NewReader(metadata["config"])),
		json.Unmarshal([]byte(metadata["schema"]), &bp.Schema),
		json.Unmarshal([]byte(metadata["task"]), &bp.Task),
		json.Unmarshal([]byte(metadata["members"]), &stored),
	); err != nil {
		if _, unknown := lookUp(bp.Config.Model); unknown != nil {
			return nil, unknown // which is why its own settings are unknown too
		}
		return nil, err
	}
	if len(stored) > tensors {
		return nil, fmt.Errorf("%d members have only %d tensors", len(stored), tensors)
	}
	members := make([]Member, len(stored))
	for i, s := range stored {
		featuriser, err := data.ParseFeaturiser(s.Featuriser, bp.Schema, bp.Config.Preparation())
		if err != nil {
			return nil, err
		}
		members[i] = Member{featuriser, s.Scalings, layers.NewParameters(ops.Float32, 0)}
	}
	return New(bp, members...)
}

// fill gives every parameter its stored values, and lets no tensor go unused.
func (m *Model) fill(tensors map[string]safetensors.TensorView) error {
	for i, member := range m.members {
		for _, p := range member.Parameters.All() {
			name := tensorName(i, p)
			t, ok := tensors[name]
			if !ok || t.DType() != safetensors.F32 || !slices.Equal(t.Shape(), []uint64{uint64(p.Rows), uint64(p.Cols)}) {
				return fmt.Errorf("the model %s needs a float32 tensor %s of the shape (%d × %d), which the file lacks", m.blueprint.Config.Model, name, p.Rows, p.Cols)
			}
			if _, err := binary.Decode(t.Data(), binary.LittleEndian, p.Value.F32); err != nil {
				return err
			}
			delete(tensors, name)
		}
	}
	if len(tensors) > 0 {
		return fmt.Errorf("the model %s has no use for the file's tensor %s", m.blueprint.Config.Model, sortedKeys(tensors)[0])
	}
	return nil
}
