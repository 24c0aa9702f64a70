package train

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/datasets"
	"github.com/cgt-go/cgt/internal/testenv"
	"github.com/cgt-go/cgt/models"
)

// BenchmarkEpoch is for profiling. It includes validation, which the comparison
// in internal/bench does not.
func BenchmarkEpoch(b *testing.B) {
	for _, name := range []string{"MUTAG", "PROTEINS", "IMDB-BINARY", "IMDB-MULTI", "DD", "COLLAB"} {
		b.Run(name, func(b *testing.B) {
			dataset, err := datasets.Load(b.Context(), testenv.Data(b, "tu", name+".zip"), data.Options{})
			require.NoError(b, err)
			c, err := models.Preset(name)
			require.NoError(b, err)
			d, err := Prepare(b.Context(), dataset, c, 0)
			require.NoError(b, err)
			t, err := New(d, d.Folds[0], 0)
			require.NoError(b, err)
			b.ReportAllocs()
			for b.Loop() {
				_, err := t.epoch(b.Context())
				require.NoError(b, err)
			}
		})
	}
}
