package smiles

// References serves the tests that import package data, which imports this one.
var References = references
