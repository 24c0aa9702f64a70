package column

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const digits = "0123456789"

// isNull reports whether text is how a database writes an absent value.
func isNull(text string) bool {
	return text == "" || text == "NULL" || text == "null" || text == `\N`
}

// isMissingLabel adds what R, pandas and Excel write. It stops short of "none"
// and "-", which can be classes.
func isMissingLabel(text string) bool {
	switch text {
	case "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan":
		return true
	}
	return isNull(text)
}

// isMissingNumber reports whether text, among numbers, says that there is none.
func isMissingNumber(text string) bool {
	switch strings.ToLower(text) {
	case "", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "none", "nil", `\n`, "-", "–", "—", "?", ".":
		return text != "Na" // sodium
	}
	return false
}

// Category returns the one spelling of a category that all formats share:
// 6.0 is 6, TRUE is true, NULL is empty, and an accent is joined to its letter.
func Category(text string) string {
	if whole, fraction, ok := strings.Cut(text, "."); ok && isDigits(strings.TrimPrefix(whole, "-")) && fraction == "0" {
		return whole
	}
	switch {
	case isNull(text):
		return ""
	case strings.EqualFold(text, "true"), strings.EqualFold(text, "false"):
		return strings.ToLower(text)
	}
	return norm.NFC.String(text)
}

// spelling says what a cell shows of its writer's decimal mark.
type spelling int

const (
	word       spelling = iota // not a number
	whole                      // 12
	point                      // 1.5 or 1,234.5
	comma                      // 1,5 or 1.234,5
	pointOrNot                 // 1.234, which some read as a thousand and more
	commaOrNot                 // 1,234
	spellings
)

var (
	groupedWithCommas = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	groupedWithPoints = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(\.\d{3})+,\d+$`)
	groupedWithSpaces = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}([\pZ'’]\d{3})+([.,]\d+)?$`)
	groupingSpace     = regexp.MustCompile(`[\pZ'’]`)
	// decorated matches a quantity that is not yet a number, such as <5 or 12%.
	decorated = regexp.MustCompile(`^[+-]?([<>≤≥~(\p{Sc}]=?\pZ?[+-]?\d[\d.,]*\)?|\d[\d.,]*\pZ?[%\p{Sc}])$`)
)

// spell returns a number as Go writes it, taking a lone mark as the decimal one.
func spell(text string) (string, spelling) {
	if rest, ok := strings.CutPrefix(text, "−"); ok {
		text = "-" + rest
	}
	if text == "" || !strings.ContainsRune(digits+"+-.,", rune(text[0])) {
		return "", word
	}
	if isDecimal(text) {
		return text, byMark(text, point, pointOrNot)
	}
	if number := strings.Replace(text, ",", ".", 1); isDecimal(number) {
		return number, byMark(number, comma, commaOrNot)
	}
	switch {
	case groupedWithCommas.MatchString(text):
		return spellAs(strings.ReplaceAll(text, ",", ""), point)
	case groupedWithPoints.MatchString(text):
		return spellAs(strings.ReplaceAll(text, ".", ""), comma)
	case groupedWithSpaces.MatchString(text):
		return spell(groupingSpace.ReplaceAllString(text, ""))
	}
	return "", word
}

func spellAs(ungrouped string, s spelling) (string, spelling) {
	if number := strings.Replace(ungrouped, ",", ".", 1); isDecimal(number) {
		return number, s
	}
	return "", word
}

func byMark(number string, sure, unsure spelling) spelling {
	before, after, marked := strings.Cut(strings.TrimLeft(number, "+-"), ".")
	switch {
	case !marked:
		return whole
	case len(after) == 3 && isDigits(after) && len(before) <= 3 && isDigits(before) && before[0] != '0':
		return unsure
	}
	return sure
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, digits) == "" }

// isDecimal refuses what else ParseFloat takes: hexadecimal, Inf and NaN.
func isDecimal(text string) bool {
	if strings.Trim(text, digits+"+-.eE") != "" {
		return false
	}
	x, err := strconv.ParseFloat(text, 64)
	return err == nil && !math.IsInf(x, 0)
}

// IsNumber reports whether text is a number in any spelling.
func IsNumber(text string) bool {
	_, s := spell(text)
	return s != word
}
