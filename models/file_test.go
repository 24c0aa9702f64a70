package models_test

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/golden"
	"github.com/cgt-go/cgt/models"
)

func smallModel(t *testing.T, settings string) (*models.Model, []byte, []*graph.Graph) {
	dataset := zooTasks[1].dataset()
	model, _ := fit(t, dataset, "epochs=2 "+settings)
	file, err := model.MarshalBinary()
	require.NoError(t, err)
	return model, file, dataset.Graphs
}

func TestLoadTakesAFileOrAFolder(t *testing.T) {
	model, file, graphs := smallModel(t, "")
	dir := t.TempDir()
	require.NoError(t, model.Save(filepath.Join(dir, models.FileName)))
	for _, path := range []string{dir, filepath.Join(dir, models.FileName)} {
		loaded, err := models.Load(path)
		require.NoError(t, err)
		assert.Equal(t, predict(t, model, graphs...), predict(t, loaded, graphs...))
		again, err := loaded.MarshalBinary()
		require.NoError(t, err)
		assert.Equal(t, file, again)
	}
	_, err := models.Load(t.TempDir())
	assert.ErrorIs(t, err, os.ErrNotExist)
}

func TestABadModelFileIsExplained(t *testing.T) {
	_, file, _ := smallModel(t, "")
	edit := func(old, new string) []byte { return bytes.Replace(file, []byte(old), []byte(new), 1) }
	foreign := `{"w":{"dtype":"F32","shape":[1],"data_offsets":[0,4]}}`
	for message, content := range map[string][]byte{
		"not in the safetensors format": []byte("id,smiles\n1,CCO\n"),
		"another program wrote":         append(binary.LittleEndian.AppendUint64(nil, uint64(len(foreign))), foreign+"1234"...),
		"cut short":                     file[:len(file)-5],
		"checksum":                      edit("width: 8", "width: 9"),
		"version 7, newer":              edit(`"format_version":"2"`, `"format_version":"7"`),
	} {
		_, err := models.Load(content)
		assert.ErrorContains(t, err, message)
	}
}

func TestADamagedFileNeverPredictsOtherwise(t *testing.T) {
	model, file, graphs := smallModel(t, "")
	random, refused := rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		damaged := slices.Clone(file)
		damaged[random.IntN(len(file))] ^= 1 << random.IntN(8)
		if loaded, err := models.Load(damaged); err != nil {
			refused++
		} else {
			assert.Equal(t, predict(t, model, graphs...), predict(t, loaded, graphs...))
		}
	}
	assert.Greater(t, refused, 280)
}

func TestPredictIsSafeFromManyGoroutines(t *testing.T) {
	model, _, graphs := smallModel(t, "")
	want, _ := model.PredictBatch(graphs)
	var callers sync.WaitGroup
	for range 16 {
		callers.Go(func() {
			for i, g := range graphs {
				got, err := model.Predict(g)
				if assert.NoError(t, err) {
					assert.InDeltaSlice(t, want[i].Embedding, got.Embedding, 1e-5)
				}
			}
		})
	}
	callers.Wait()
}

func TestAnEnsemblePredictsTheMeanOfItsMembers(t *testing.T) {
	first, _, graphs := smallModel(t, "")
	second, _, _ := smallModel(t, "lr=0.05")
	both, err := models.New(first.Blueprint(), first.Members()[0], second.Members()[0])
	require.NoError(t, err)
	var values []float64
	for _, m := range []*models.Model{first, second, both} {
		p, err := m.Predict(graphs[5])
		require.NoError(t, err)
		values = append(values, p.Outcomes[0].Value)
	}
	assert.NotEqual(t, values[0], values[1])
	golden.Near(t, []float64{(values[0] + values[1]) / 2}, values[2:], 1e-12, "the mean")
}

func TestABadGraphCostsOnlyItsOwnPrediction(t *testing.T) {
	model, _, graphs := smallModel(t, "")
	_, errs := model.PredictBatch([]*graph.Graph{nil, {}, {Nodes: 1, Edges: []graph.Edge{{0, 1}}}, graphs[4]})
	assert.ErrorContains(t, errs[0], "nil")
	assert.ErrorContains(t, errs[1], "no nodes")
	assert.ErrorContains(t, errs[2], "node 1 does not exist")
	assert.NoError(t, errs[3])
}
