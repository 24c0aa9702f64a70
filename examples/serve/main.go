// Serve answers GET /?smiles=CCO with a model's prediction, as JSON.
//
//	go run ./cmd/train examples/data/molecules.csv --out runs/demo
//	go run ./examples/serve runs/demo
//
// To ship the model inside the binary, give models.Load the bytes from go:embed.
package main

import (
	"encoding/json"
	"log"
	"net/http"
	"os"

	"github.com/cgt-go/cgt/data/smiles"
	"github.com/cgt-go/cgt/models"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: serve MODEL")
	}
	model, err := models.Load(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	log.Print("try http://localhost:8080/?smiles=CCO")
	log.Fatal(http.ListenAndServe("localhost:8080", predictions(model)))
}

func predictions(model *models.Model) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var prediction models.Prediction
		molecule, err := smiles.Parse(r.FormValue("smiles"))
		if err == nil {
			prediction, err = model.Predict(molecule)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		json.NewEncoder(w).Encode(prediction.Outcomes)
	}
}
