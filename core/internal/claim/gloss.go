package claim

import (
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/prose"
)

// glossary gives the English cue for words of Chinese, Japanese and Korean, which set no word apart.
// The last two put the verb after the path, where English has a passive.
var glossary = []struct{ english, words string }{
	{" is created ", "を作成 に保存 へ保存 として保存 に出力 に書き を生成 が生成 に追加 に記録 저장 생성 작성"},
	{" if present ", "如果存在 若存在 如存在 があれば が存在 있으면 있다면"},
	{" create ", "创建 創建 新建 建立 生成 保存 儲存 存入 存储 写入 寫入 输出 輸出 导出 记录到 添加 追加"},
	{" see ", "参考 參考 参见 參見 详见 詳見 参阅 阅读 閱讀 读取 讀取 查看 加载"},
	{" use ", "使用 运行 执行 執行 调用 按照 根据 通过"},
	{" script ", "脚本 腳本 模板"},
	{" e.g. ", "例如 比如 例えば たとえば 예:"},
	{" do not ", "不要 不再 禁止 请勿"},
	{" in the project ", "项目中 项目的 项目根 專案中 プロジェクトの"},
	{". ", "。 を実行 を使 を参照 を読"},
	{", ", "， ；"},
	{":", "："},
}

var glosser = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for _, entry := range glossary {
		for word := range strings.FieldsSeq(entry.words) {
			pairs = append(pairs, word, entry.english)
		}
	}
	return strings.NewReplacer(pairs...)
})

// gloss returns text in lower case, with the glossary's words in English.
func gloss(text string) string {
	if strings.ContainsFunc(text, prose.IsUnspaced) {
		text = glosser().Replace(text)
	}
	return strings.ToLower(text)
}
