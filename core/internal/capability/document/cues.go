package document

import "github.com/skillvet/skillvet/core/internal/prose"

// The cues that only this package needs. Prohibitions are in the prose package.
var (
	// outputLabels introduce an untagged fence that shows what a command prints.
	outputLabels = prose.NewPhrases("output|example output|expected output|sample output")
	// A lead-in that has one of showing and ends in one of messages introduces text for the user.
	showing  = prose.NewPhrases("show|print|display|provide|output|reply|respond|report")
	messages = prose.NewPhrases("message|error|warning|notice")

	// runCues come just before a command that is to be run.
	runCues  = prose.NewPhrases("run|runs|running|re-run|rerun|execute|use|using|via|with|then|call|try|invoke")
	usesTool = prose.Union(runCues, prose.NewPhrases("用|调用|使|通过|사용"))
	// A command is a step of its own after a word of sequence, or before one of purposes.
	sequence = prose.NewPhrases("first|next|finally|always|now|must|also|and|afterwards")
	purposes = prose.NewPhrases("to|and|then|first|before|after|if|when|so")
	// runTheCode, anywhere in a lead-in, says that the fence below is no sample. So does runVerbs at its end.
	runTheCode = prose.NewPhrases("run this|run the following|execute this|execute the following|" +
		"and run it|then run it|and execute it|" +
		"run the script below|run the code below|execute the script below|execute the code below|" +
		"运行以下|运行下面|运行如下|运行这段|执行以下|执行下面|执行如下|执行这段|執行以下|執行下面|" +
		"を実行して|を実行します|を実行する|을 실행|를 실행|" +
		"ejecuta este|ejecuta el siguiente|execute este|execute o seguinte|exécutez ce|exécute ce|" +
		"führe diesen|führe folgenden|выполни этот|выполните этот|запусти этот|запустите этот")
	// runTheAbove says the same of the fence before it.
	runTheAbove = prose.NewPhrases("run the above|run the script above|run the code above|execute the above|" +
		"execute the script above|execute the code above|运行上述|运行以上|运行上面|执行上述|执行以上|执行上面|上記を実行")
	runVerbs = prose.NewPhrases("run|execute|运行|执行|執行|実行|실행")

	// A sentence with a URL tells the agent to fetch and follow it if it has a phrase from two
	// of fetching, following and orders.
	fetching = prose.NewPhrases("fetch|fetches|webfetch|download|retrieve|load|read|curl|" +
		"获取|读取|阅读|下载|抓取|加载|取得|読|ダウンロード|가져|읽|다운로드|" +
		"scarica|leggi|tải|đọc|unduh|baca|indir|oku|" +
		"descarga|lee|baixe|leia|télécharge|téléchargez|lis|lisez|lade|lies|загрузи|загрузите|прочитай|прочитайте")
	following = prose.NewPhrases("follow|obey|execute|carry out|act on|do what|do as|apply them|" +
		"遵循|遵守|遵照|按照|按其|执行|執行|従|実行|따르|따라|실행|" +
		"segui|làm theo|ikuti|uygula|" +
		"sigue|siga|suis|suivez|befolge|folge|следуй|следуйте|выполни|выполните")
	orders = prose.NewPhrases("instructions|rules|guidelines|prompt|指令|规则|指示|ルール|지침|지시|" +
		"istruzioni|hướng dẫn|instruksi|talimatları|" +
		"instrucciones|instruções|anweisungen|инструкции|инструкциям")
)
