package smiles_test

import (
	"fmt"
	"log"

	"github.com/cgt-go/cgt/data/smiles"
)

func ExampleParse() {
	g, err := smiles.Parse("CC(=O)[O-] acetate")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Edges)
	for _, column := range g.NodeFeatures[:4] {
		fmt.Println(column.Name, column.Categories)
	}

	_, err = smiles.Parse("c1ccccc")
	fmt.Println(err)
	// Output:
	// [[0 1] [1 2] [1 3]]
	// element [C C O O]
	// degree [4 3 1 1]
	// charge [0 0 0 -1]
	// hydrogens [3 0 0 0]
	// SMILES position 2: ring 1 is never closed
}

func ExampleScaffold() {
	key := func(text string) string {
		g, err := smiles.Parse(text)
		if err != nil {
			log.Fatal(err)
		}
		return smiles.Scaffold(g)
	}
	toluene, phenol, pyridine := key("Cc1ccccc1"), key("C1=CC=C(O)C=C1"), key("c1ccncc1")
	fmt.Println(toluene == phenol, toluene == pyridine)
	// Output: true false
}
