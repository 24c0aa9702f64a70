package train

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/cgt-go/cgt/layers/ops"
	"github.com/cgt-go/cgt/models"
)

// checkpoint is all that changes in a Trainer. Stored files depend on the names
// of its fields, and on those of Epoch and ops.Buffer.
type checkpoint struct {
	Fingerprint, Seed uint64
	Step, BestEpoch   int
	Finished          bool
	History           []Epoch
	Buffers           []ops.Buffer
	// Format 1 has neither Settings nor Fold.
	Settings []byte
	Fold     uint64
}

// The errors of [Trainer.Restore].
var (
	ErrDamagedCheckpoint = errors.New("the checkpoint is damaged")
	ErrOtherData         = errors.New("the data or the model has changed since the checkpoint was written")
)

func (t *Trainer) buffers() []ops.Buffer {
	buffers := slices.Concat(t.optimiser.first, t.optimiser.second)
	for _, p := range slices.Concat(t.live.All(), t.judged.All(), t.best.All()) {
		buffers = append(buffers, p.Value)
	}
	return buffers
}

// Checkpoint returns the state of the training. Call it from a Hook, or after
// Run has returned nil.
func (t *Trainer) Checkpoint() ([]byte, error) {
	var content bytes.Buffer
	settings := t.blueprint.Config
	settings.Input = models.Input{Task: settings.Task} // it may hold a path
	err := gob.NewEncoder(&content).Encode(checkpoint{t.data.fingerprint, t.seed, t.step, t.bestEpoch, t.finished, t.history, t.buffers(), settings.YAML(), t.fold.digest()})
	return binary.LittleEndian.AppendUint32(content.Bytes(), crc32.ChecksumIEEE(content.Bytes())), err
}

// Restore takes up the Checkpoint of a Trainer with the same data, settings,
// fold and seed, and refuses any other. Run then ends as it would have without
// the break, provided that the Task is the same too.
func (t *Trainer) Restore(content []byte) error {
	var c checkpoint
	end := len(content) - crc32.Size
	if end < 0 || binary.LittleEndian.Uint32(content[end:]) != crc32.ChecksumIEEE(content[:end]) ||
		gob.NewDecoder(bytes.NewReader(content)).Decode(&c) != nil {
		return ErrDamagedCheckpoint
	}
	if c.Settings != nil {
		if err := t.checkSettings(c); err != nil {
			return err
		}
	}
	buffers := t.buffers()
	sameSize := func(a, b ops.Buffer) bool { return len(a.F32) == len(b.F32) && len(a.F64) == len(b.F64) }
	if c.Fingerprint != t.data.fingerprint || c.Seed != t.seed || !slices.EqualFunc(c.Buffers, buffers, sameSize) {
		return ErrOtherData
	}
	for i, b := range buffers {
		b.Set(c.Buffers[i].Values())
	}
	t.step, t.bestEpoch, t.finished, t.history = c.Step, c.BestEpoch, c.Finished, c.History
	return nil
}

func (t *Trainer) checkSettings(c checkpoint) error {
	now := t.blueprint.Config
	then := now
	if err := then.ReadYAML(bytes.NewReader(c.Settings)); err != nil {
		return err
	}
	// What these decide is checked by itself: the graphs, the fold and the seed.
	then.Input, then.Protocol = now.Input, now.Protocol
	if changed := now.Differences(then); len(changed) > 0 {
		return fmt.Errorf("%w: %s was %s", ErrOtherData, changed[0], then.Get(changed[0]))
	}
	if c.Fold != t.fold.digest() {
		return ErrOtherData
	}
	return nil
}
