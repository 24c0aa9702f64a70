"""Print RDKit's features, scaffold and other spellings for a table of molecules.

    python reference.py molecules.csv > molecules.jsonl

The table needs the columns name and smiles. Rows that RDKit rejects are skipped.
"""

import csv
import json
import sys

from rdkit import Chem, rdBase
from rdkit.Chem.Scaffolds.MurckoScaffold import MurckoScaffoldSmiles

HYBRIDIZATIONS = ["SP", "SP2", "SP3", "SP3D", "SP3D2"]
BONDS = ["SINGLE", "DOUBLE", "TRIPLE", "AROMATIC"]
STEREO = ["STEREONONE", "STEREOZ", "STEREOE"]


def code(names: list[str], value: object) -> int:
    return names.index(str(value)) if str(value) in names else len(names)


def atom_codes(atom: Chem.Atom) -> list[int]:
    return [
        atom.GetAtomicNum() - 1,
        int(atom.GetChiralTag()),
        atom.GetTotalDegree(),
        atom.GetFormalCharge() + 5,
        atom.GetTotalNumHs(),
        atom.GetNumRadicalElectrons(),
        code(HYBRIDIZATIONS, atom.GetHybridization()),
        int(atom.GetIsAromatic()),
        int(atom.IsInRing()),
    ]


def bond_codes(bond: Chem.Bond) -> list[int]:
    return [
        code(BONDS, bond.GetBondType()),
        code(STEREO, bond.GetStereo()),
        int(bond.GetIsConjugated()),
    ]


def spellings(mol: Chem.Mol) -> list[str]:
    kekule = Chem.Mol(mol)
    Chem.Kekulize(kekule, clearAromaticFlags=True)
    return [
        Chem.MolToSmiles(mol),
        Chem.MolToSmiles(mol, doRandom=True),
        Chem.MolToSmiles(mol, doRandom=True, allHsExplicit=True, allBondsExplicit=True),
        Chem.MolToSmiles(kekule, kekuleSmiles=True),
        Chem.MolToSmiles(kekule, kekuleSmiles=True, doRandom=True),
        Chem.MolToSmiles(Chem.AddHs(mol), doRandom=True),
    ]


def main(path: str) -> None:
    rdBase.SeedRandomNumberGenerator(1)
    with open(path, newline="") as table:
        for row in csv.DictReader(table):
            mol = Chem.MolFromSmiles(row["smiles"])
            if mol is None:
                continue
            bonds = list(mol.GetBonds())
            record = {
                "name": row["name"],
                "spellings": list(dict.fromkeys([row["smiles"], *spellings(mol)])),
                "scaffold": MurckoScaffoldSmiles(mol=mol),
                "atoms": [atom_codes(atom) for atom in mol.GetAtoms()],
                "bonds": [bond_codes(bond) for bond in bonds],
                "edges": [[b.GetBeginAtomIdx(), b.GetEndAtomIdx()] for b in bonds],
            }
            print(json.dumps(record, separators=(",", ":")))


if __name__ == "__main__":
    main(sys.argv[1])
