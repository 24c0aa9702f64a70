#!/usr/bin/env bash
# Writes the tables of this study, and that of lipophilicity, into the current folder.
# $CGT_DATA must hold molecules/peptides_func.csv.gz, and the ADMET benchmark in tdc/.
set -euo pipefail

with_split() {
	echo Drug_ID,Drug,Y,split
	tail -n +2 "$CGT_DATA/tdc/$1/train_val.csv" | sed 's/\r$//; s/$/,train/'
	tail -n +2 "$CGT_DATA/tdc/$1/test.csv" | sed 's/\r$//; s/$/,test/'
}

with_split solubility_aqsoldb >solubility.csv
with_split ld50_zhu >ld50.csv
with_split lipophilicity_astrazeneca >lipophilicity.csv
cp "$CGT_DATA/molecules/peptides_func.csv.gz" peptides.csv.gz
