package column

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
)

// idNames are the usual names of a column that identifies a graph, best first.
var idNames = []string{
	"graph_id", "id", "mol_id", "molecule_id", "compound_id", "cid", "cmpd_chemblid", "molecule_chembl_id",
	"chembl_id", "pubchem_cid", "zinc_id", "drug_id", "identifier",
	"name", "graph_name", "mol_name", "molecule_name", "compound_name", "title",
}

// rowNumberNames are neither ids worth keeping nor targets.
var rowNumberNames = []string{"num", "no", "index", "idx", "row", "Unnamed: 0", "Unnamed: 0.1"}

// Roles knows which of a graph's own columns hold its id, split, group and
// targets.
type Roles struct {
	// Targets names the targets.
	Targets []string

	columns []*Tally
	options data.Options
	// These are positions in columns, or -1.
	id, split, group int
	targets          []int
}

// AssignRoles gives roles to the tallied columns of the file at path. Those at
// the positions in taken have another use, and are never the default target.
func AssignRoles(path string, columns []*Tally, o data.Options, taken ...int) (*Roles, error) {
	ShareDecimalMark(columns)
	r := &Roles{columns: columns, options: o}
	var errs [5]error
	r.id, errs[0] = r.find("the `id_column` setting", o.ID, idNames...)
	r.split, errs[1] = r.find("the `split_column` setting", o.Split, "split")
	r.group, errs[2] = r.find("the `group_column` setting", o.Group)
	_, errs[3] = r.find("the `smiles_column` setting", o.SMILES)
	if len(o.Targets) > 0 {
		errs[4] = r.takeNamedTargets()
	} else {
		errs[4] = r.takeOnlyCandidate(append(taken, r.id, r.split, r.group))
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, i := range r.targets {
		if !o.Unlabelled && r.isNumericTarget(i) {
			if err := columns[i].Check(); err != nil {
				return nil, err
			}
		}
	}
	return r, nil
}

// Demands reports whether the data must have the column that o names for a role.
func Demands(o data.Options, name string) bool {
	return name != "" && (!o.Unlabelled || slices.Contains(o.Required, name))
}

// find returns the column that a setting names, or else one with a usual name.
func (r *Roles) find(setting, name string, usual ...string) (int, error) {
	names := texts(r.columns)
	if i := Find(names, name); i >= 0 {
		return i, nil
	}
	if Demands(r.options, name) {
		return -1, NotFound(setting, name, names)
	}
	for i, t := range r.columns {
		if t.Empty() || slices.ContainsFunc(r.options.Targets, t.Is) || slices.ContainsFunc(r.options.Ignore, t.Is) {
			names[i] = ""
		}
	}
	return Find(names, usual...), nil
}

func (r *Roles) takeNamedTargets() error {
	for _, name := range r.options.Targets {
		before := len(r.targets)
		for i, t := range r.columns {
			if !t.Is(name) {
				continue
			}
			if slices.Contains(r.targets, i) {
				return fmt.Errorf("--target names column %s twice", Quote(t.Text))
			}
			r.targets, r.Targets = append(r.targets, i), append(r.Targets, t.Text)
		}
		switch found := len(r.targets) - before; {
		case r.options.Unlabelled && found != 1:
			// A model has one output for each name, whatever this file holds.
			r.targets, r.Targets = append(r.targets[:before], -1), append(r.Targets[:before], name)
		case found == 0:
			return NotFound("--target", name, texts(r.columns))
		}
	}
	return nil
}

// takeOnlyCandidate takes the one column, or one list, that has no other use.
func (r *Roles) takeOnlyCandidate(taken []int) error {
	var (
		candidates []int
		names      []string
	)
	// A list keeps its length, even where one of its entries never has a value.
	filled := map[string]bool{}
	for _, t := range r.columns {
		if !t.Empty() {
			filled[cmp.Or(t.Parent, t.Text)] = true
		}
	}
	for i, t := range r.columns {
		identifies := Find([]string{t.Text}, slices.Concat(idNames, rowNumberNames)...) == 0
		if t.Text != "" && filled[cmp.Or(t.Parent, t.Text)] && !identifies && !slices.Contains(taken, i) && !slices.ContainsFunc(r.options.Ignore, t.Is) {
			candidates, names = append(candidates, i), append(names, cmp.Or(t.Parent, t.Text))
		}
	}
	switch names = slices.Compact(names); {
	case len(names) == 1:
		for _, i := range candidates {
			r.targets, r.Targets = append(r.targets, i), append(r.Targets, r.columns[i].Text)
		}
	case r.options.Unlabelled:
	case len(names) == 0:
		return fmt.Errorf("no column holds a label to learn: add one, or name it with --target; the columns are %s", List(texts(r.columns)))
	default:
		return fmt.Errorf("several columns could be the label: choose one or more with --target from %s", List(names))
	}
	return nil
}

func (r *Roles) isNumericTarget(i int) bool {
	return r.columns[i].Numeric() && !r.isCategorical(i)
}

func (r *Roles) isCategorical(i int) bool {
	return slices.ContainsFunc(r.options.Categorical, r.columns[i].Is)
}

// Apply sets g's id, group, targets and split from its row, where cell returns
// the text in each column. It keeps g's id if the row has none.
func (r *Roles) Apply(g *graph.Graph, cell func(column int) string) error {
	if r.id >= 0 {
		g.ID = cmp.Or(cell(r.id), g.ID)
	}
	if r.group >= 0 {
		g.Group = cell(r.group)
	}
	g.Targets = make([]string, len(r.targets))
	for k, i := range r.targets {
		if i >= 0 {
			g.Targets[k] = r.label(i, cell(i))
		}
	}
	if r.split < 0 {
		return nil
	}
	text := cell(r.split)
	if g.Split = splits[strings.ToLower(text)]; g.Split == "" && !r.options.Unlabelled {
		return fmt.Errorf("%s in column %s is not a split: write train, validation or test", Quote(text), Quote(r.columns[r.split].Text))
	}
	return nil
}

var splits = map[string]graph.Split{
	"train": graph.Train, "test": graph.Test,
	"val": graph.Validation, "valid": graph.Validation, "validation": graph.Validation, "dev": graph.Validation,
}

func (r *Roles) label(i int, text string) string {
	if r.isNumericTarget(i) {
		// Only prediction meets an error here, and a label must not stop it.
		if number, err := r.columns[i].number(text); err == nil {
			return number
		}
	}
	if isNull(text) || isMissingLabel(text) && !r.isCategorical(i) {
		return ""
	}
	return norm.NFC.String(text)
}
