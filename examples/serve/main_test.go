package main

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train/experiment"
)

func TestServesPredictions(t *testing.T) {
	run, err := experiment.Train(t.Context(), experiment.Request{Data: "../data/molecules.csv", Settings: []string{"epochs=1"}}, experiment.Options{Out: t.TempDir()})
	require.NoError(t, err)
	model, err := models.Load(run.Dir)
	require.NoError(t, err)
	assert.HTTPBodyContains(t, predictions(model), "GET", "/", url.Values{"smiles": {"CCO"}}, `"target":"polar_atoms"`)
	assert.HTTPStatusCode(t, predictions(model), "GET", "/", url.Values{"smiles": {"C(("}}, http.StatusBadRequest)
}
