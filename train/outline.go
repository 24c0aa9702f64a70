package train

import (
	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/models"
)

// Outline is what [Prepare] settles before it turns to the single graphs.
type Outline struct {
	// Config has every "auto" resolved.
	Config   models.Config
	Task     models.Task
	Folds    []Fold
	Warnings []string
	// Fingerprint is that of [Data.Fingerprint].
	Fingerprint uint64
}

// NewOutline infers the task and splits the dataset, in a fraction of the time of Prepare.
func NewOutline(dataset *data.Dataset, c models.Config) (Outline, error) {
	d, _, err := outline(dataset, c)
	if err != nil {
		return Outline{}, err
	}
	return Outline{d.Blueprint.Config, d.Blueprint.Task, d.Folds, d.Warnings, d.Fingerprint()}, nil
}

// Fingerprint returns a hash of the graphs, their labels and the folds.
func (d *Data) Fingerprint() uint64 {
	hash := digest(d.fingerprint)
	for _, fold := range d.Folds {
		hash.addFold(fold)
	}
	return uint64(hash)
}
