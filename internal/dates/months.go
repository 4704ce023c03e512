package dates

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
)

// monthNames has a line for each language. A slash parts the forms of one month.
var monthNames = []string{
	"january february march april may june july august september october november december",
	"januar/jänner februar märz/mrz april mai juni juli august september oktober november dezember",
	"janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
	"enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
	"gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
	"janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
	"januari februari maart/mrt april mei juni juli augustus september oktober november december",
	"januari februari mars/marts april maj juni juli augusti september oktober november december/desember",
	"styczeń/stycznia luty/lutego marzec/marca kwiecień/kwietnia maj/maja czerwiec/czerwca lipiec/lipca " +
		"sierpień/sierpnia wrzesień/września październik/października listopad/listopada grudzień/grudnia",
	"leden/ledna únor/února březen/března duben/dubna květen/května červen/června/čvn červenec/července/čvc " +
		"srpen/srpna září říjen/října listopad/listopadu prosinec/prosince",
	"tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta syyskuuta " +
		"lokakuuta marraskuuta joulukuuta",
	"январь/января февраль/февраля март/марта апрель/апреля май/мая июнь/июня июль/июля август/августа " +
		"сентябрь/сентября октябрь/октября ноябрь/ноября декабрь/декабря",
}

// months has each name, and its beginnings of three letters or more. The first language that has one decides,
// so "mar" is March. One that fits two months of that language, as "jui" does, is 0.
var months = sync.OnceValue(func() map[string]time.Month {
	all := map[string]time.Month{}
	for _, language := range slices.Backward(monthNames) {
		maps.Copy(all, monthsOf(language))
	}
	return all
})

func monthsOf(language string) map[string]time.Month {
	const shortest = len("jan")
	whole := map[string]time.Month{}
	beginnings := map[string]time.Month{}
	for i, forms := range strings.Fields(language) {
		month := time.January + time.Month(i)
		for name := range strings.SplitSeq(forms, "/") {
			whole[name] = month
			letters := []rune(name)
			for end := shortest; end < len(letters); end++ {
				beginning := string(letters[:end])
				if other, isTaken := beginnings[beginning]; isTaken && other != month {
					beginnings[beginning] = 0
				} else {
					beginnings[beginning] = month
				}
			}
		}
	}
	maps.Copy(beginnings, whole)
	return beginnings
}

// monthNamed returns the month that a name or its abbreviation stands for, or 0.
func monthNamed(name string) time.Month { return months()[strings.ToLower(name)] }
