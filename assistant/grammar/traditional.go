package grammar

import (
	"strings"
	"sync"
)

// scripts pairs each traditional character of the Chinese word lists with its simplified form.
const scripts = `掛挂 斷断 結结 電电 發发 傳传 給给 過过 體体 勞劳 罰罚 頌颂 誦诵 訟讼 鬆松 題题 嬌娇 膠胶 請请 額额 誒诶 對对 沒没 問问
	錯错 確确 認认 當当 麼么 麽么 個个 現现 馬马 趕赶 緊紧 這这 樣样 說说 説说 幫帮 話话 謝谢 煩烦 託托 唄呗 後后 並并 併并
	著着 嗎吗 別别 暫暂 時时 萬万 還还 許许 準准 讓让 會会 兒儿 銷销 剛刚 纔才 刪删 無无 應应 該该 為为 爲为 經经 動动 復复
	複复 異异 誰谁 寫写 顯显 點点 擊击 輸输 頭头 則则 設设 測测 試试 戶户 碼码 倉仓 庫库 變变 兩两 們们 選选 擇择 項项 種种
	條条 號号 與与 囉啰 喲哟 唷哟 類类 級级 區区 識识 機机 優优 節节 編编 縮缩 薦荐 隨随 記记 錄录 拋抛 訴诉 妳你 來来 聽听
	幹干 辦办 開开 執执 運运 車车 極极 講讲 覺觉 夠够 見见 構构 調调 滾滚 釋释 簡简 實实 裝装 載载 啓启 啟启 關关 換换 繼继
	續续 進进 減减 處处 決决 遷迁 隱隐 齊齐 審审 補补 創创 檢检 讀读 紹绍 較较 驗验 證证 單单 洩泄 鎖锁 數数 塊块 舉举 參参
	賴赖 導导 組组 間间 譯译 監监 濾滤 攔拦 環环 遞递 歸归 邏逻 輯辑 緩缓 頁页 鑑鉴 權权 註注 冊册 蓋盖 據据 線线 連连 衝冲
	針针 詢询 誌志 側侧 邊边 狀状 態态 欄栏 彈弹 畫画 鍵键 夾夹 腳脚 圖图 標标 檔档 網网 務务 鈕钮 佈布 顏颜 屬属 鏈链 稱称
	誤误 報报 況况 寬宽 徑径 內内 舊旧 簽签 議议 觸触 響响 郵邮 詞词 訂订 賬账 負负 幀帧 壓压 紅红 財财 價价 紀纪 業业 轉转
	歷历 鑰钥 書书 維维 視视 頻频 饋馈 備备 驟骤 張张 裏里 裡里 幾几 於于 順顺 將将 總总 潰溃 敗败 壞坏 亂乱 穩稳 僅仅 闆板
	領领 靜静 閉闭 唸念`

var simplified = sync.OnceValue(func() map[rune]rune {
	table := map[rune]rune{}
	for pair := range strings.FieldsSeq(scripts) {
		runes := []rune(pair)
		table[runes[0]] = runes[1]
	}
	return table
})
