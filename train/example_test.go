package train_test

import (
	"context"
	"fmt"
	"log"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/models"
	"github.com/cgt-go/cgt/train"
)

// One fold is trained with a hook of our own, which stops once the model is good enough.
func Example() {
	ctx := context.Background()
	config, err := models.Preset("communities")
	if err != nil {
		log.Fatal(err)
	}
	prepared, err := train.Prepare(ctx, data.Generate(0), config, 0)
	if err != nil {
		log.Fatal(err)
	}
	trainer, err := train.New(prepared, prepared.Folds[0], 0)
	if err != nil {
		log.Fatal(err)
	}
	err = trainer.Run(ctx, func(_ *train.Trainer, e train.Epoch) error {
		if e.ValidationScore > 0.8 {
			return train.ErrStop
		}
		return nil
	})
	history := trainer.History()
	fmt.Println(history[len(history)-1].ValidationScore > 0.8, err)
	// Output: true <nil>
}
