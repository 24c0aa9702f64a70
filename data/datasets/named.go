package datasets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// place is where a dataset was found.
type place struct {
	// path is empty for the generated dataset.
	path string
	// name is the usual spelling of a dataset that was asked for by name.
	name string
	// downloaded is set for a dataset in the cache folder.
	downloaded bool
	// splitTable is a CSV file with each graph's split, where that is apart.
	splitTable string
}

// Official addresses.
const (
	tuAddress  = "https://www.chrsmrrs.com/graphkerneldatasets/"
	ogbAddress = "http://snap.stanford.edu/ogb/data/graphproppred/csv_mol_download/"
)

// knownTU lets the best-known TU names be typed in any letter case: the server
// that holds them wants the exact one.
var knownTU = []string{
	"MUTAG", "PROTEINS", "DD", "IMDB-BINARY", "IMDB-MULTI", "COLLAB", "ENZYMES", "NCI1", "NCI109",
	"PTC_MR", "Mutagenicity", "Cuneiform", "Fingerprint", "REDDIT-BINARY", "REDDIT-MULTI-5K", "REDDIT-MULTI-12K",
}

// datasetName matches what cannot be taken for a path: no dot and no slash.
var datasetName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]*$`)

// locate finds a path or a named dataset, downloading the latter if need be.
func locate(ctx context.Context, pathOrName string) (place, error) {
	_, err := os.Stat(pathOrName)
	switch lower := strings.ToLower(pathOrName); {
	case err == nil:
		return place{path: pathOrName}, nil
	case lower == "" || isGenerated(lower):
		return place{name: cmp.Or(lower, generatedName)}, nil
	case !errors.Is(err, fs.ErrNotExist) || !datasetName.MatchString(pathOrName):
		return place{}, fmt.Errorf("%s: %w", pathOrName, errors.Unwrap(err))
	case lower == "zinc":
		return locateZINC()
	case strings.HasPrefix(lower, "ogb") || lower == "molhiv" || lower == "molbace" || lower == "molesol":
		set := strings.TrimPrefix(strings.TrimPrefix(strings.ReplaceAll(lower, "_", "-"), "ogbg-"), "mol")
		if set != "hiv" && set != "bace" && set != "esol" {
			return place{}, fmt.Errorf("%s: no such file, and the OGB names are ogbg-molhiv, ogbg-molbace and ogbg-molesol: for another set give the path of its zip", pathOrName)
		}
		return locateArchive(ctx, "ogbg-mol"+set, "ogb/"+set, ogbAddress+set+".zip")
	}
	name := spellTU(pathOrName)
	return locateArchive(ctx, name, "tu/"+name, tuAddress+name+".zip")
}

// spellTU returns a TU name as the known list or a file at hand spells it.
func spellTU(name string) string {
	cache, _ := cacheFolder()
	var spellings []string
	for _, root := range []string{os.Getenv(dataVariable), cache} {
		if root == "" {
			continue
		}
		entries, _ := os.ReadDir(filepath.Join(root, "tu"))
		for _, entry := range entries {
			spellings = append(spellings, strings.TrimSuffix(entry.Name(), ".zip"))
		}
	}
	for _, spelling := range append(spellings, knownTU...) {
		if strings.EqualFold(spelling, name) {
			return spelling
		}
	}
	return name
}

// locateArchive finds stem.zip, or stem as an unpacked folder.
func locateArchive(ctx context.Context, name, stem, address string) (place, error) {
	if path := cmp.Or(inDataFolder(stem+".zip"), inDataFolder(stem)); path != "" {
		return place{path: path, name: name}, nil
	}
	path, err := download(ctx, stem+".zip", address, checkArchive)
	if err != nil {
		return place{}, fmt.Errorf("%s is not a file, nor is there a %s.zip in $%s, and its download failed: %w", name, stem, dataVariable, err)
	}
	return place{path: path, name: name, downloaded: true}, nil
}

// dataVariable names the environment variable that points to a folder of datasets.
const dataVariable = "CGT_DATA"

// inDataFolder returns the path of a file below $CGT_DATA, or "" if it is not there.
func inDataFolder(name string) string {
	root := os.Getenv(dataVariable)
	path := filepath.Join(root, filepath.FromSlash(name))
	if _, err := os.Stat(path); root == "" || err != nil {
		return ""
	}
	return path
}
