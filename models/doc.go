// Package models holds the model zoo, the settings that describe a model and its
// training, and trained models: [Load] opens a model file, and [Model.Predict]
// applies it to a graph.
//
// [Register] adds a model of your own, which the command line then knows too.
package models
