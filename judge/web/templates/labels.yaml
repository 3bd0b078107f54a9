other_language: {en: 中文, zh: English}
sign_in: {en: Sign in, zh: 登录}
sign_out: {en: Sign out, zh: 退出}
your_code: {en: The code on your slip, zh: 你的登录码}
history: {en: My submissions, zh: 我的提交}
organiser: {en: Organiser, zh: 比赛管理}
submission: {en: Submission, zh: 提交}
rule_practice: {en: "Practice: your best score counts", zh: 练习赛制：取最高分}
rule_oi: {en: "OI rule: your last submission counts", zh: OI 赛制：以最后一次提交为准}
rule_icpc: {en: "ICPC rule: problems solved, then penalty time", zh: ICPC 赛制：先比通过题数，再比罚时}
starts: {en: starts, zh: 开始于}
ends: {en: ends, zh: 结束于}
over: {en: The contest is over, zh: 比赛已结束}
kind: {en: Kind, zh: 题型}
received: {en: Received, zh: 提交时间}
file: {en: File, zh: 文件}
language: {en: Language, zh: 语言}
waiting: {en: waiting…, zh: 评测中…}
withheld: {en: received, zh: 已收到}
no_submissions: {en: Nothing yet., zh: 还没有提交。}
hand_in: {en: Hand in, zh: 提交答案}
paste_answer: {en: "Type the answer, or paste a program that prints it", zh: 填写答案，或粘贴一个输出答案的程序}
paste_completion: {en: Type only the missing code, zh: 只填写缺少的代码}
paste_program: {en: Paste your program, zh: 粘贴你的程序}
typed_answer: {en: A typed answer, zh: 直接填写答案}
or_a_file: {en: or upload a file, zh: 或上传文件}
submit: {en: Submit, zh: 提交}
results_at_the_end: {en: Results are shown when the contest ends., zh: 比赛结束后公布结果。}
held_up: {en: It is stored and will count. No machine can judge it just now; tell the organiser., zh: 提交已保存，仍然有效。暂时没有机器可以评测，请告知老师。}
not_your_fault: {en: This is not your fault. Tell the organiser., zh: 这不是你的错，请告知老师。}
frozen: {en: The scoreboard is frozen. It shows no result of a submission made after, zh: 已封榜，不显示此后提交的结果：}
solved: {en: Solved, zh: 通过}
icpc_key: {en: "✓ the minute of acceptance; + and ✗ rejected tries; ? tries with no result yet.", zh: ✓ 通过的时间（分钟）；+ 和 ✗ 错误次数；? 结果未知的次数。}
in_the_queue: {en: In the queue, zh: 排队中}
being_judged: {en: Being judged, zh: 正在评测}
names: {en: "Names, one on each line", zh: 姓名，每行一个}
reset: {en: Replace the codes that they have, zh: 重置这些人已有的登录码}
make_codes: {en: Make codes, zh: 生成登录码}
rejudge: {en: Rejudge, zh: 重测}
rejudging: {en: "The files were read again, and the problem is being rejudged.", zh: 已重新读取题目，正在重测。}
reload: {en: Read the files again, zh: 重新读取文件}
reload_why: {en: "After a change to contest.yaml or to a statement:", zh: 修改 contest.yaml 或题面之后：}
reloaded: {en: The files were read again. New tests need a rejudge to reach earlier submissions., zh: 已重新读取。如果改了测试点，之前的提交需要重测。}
reports: {en: Reports, zh: 报告}
handins: {en: "The hand-ins, as a zip", zh: 下载选手文件（zip）}
all_submissions: {en: All submissions, zh: 全部提交}
older: {en: Older, zh: 更早的提交}
refused: {en: That did not work, zh: 操作没有成功}

# These keys are also the API's error words.
bad_request: {en: "The request is not understood: {}.", zh: "无法理解这个请求：{}。"}
closed: {en: "The contest is over, so this was not submitted.", zh: 比赛已结束，这次提交无效。}
cross_site: {en: "The form is out of date, or came from another site. Open the page again.", zh: 表单已过期，或来自其他网站。请重新打开页面。}
empty: {en: There is nothing to submit., zh: 提交的内容是空的。}
needs_a_program: {en: "This problem is solved by a program: hand in its source, not a typed answer or a .txt.", zh: 这道题要提交程序的源代码，而不是答案或 .txt 文件。}
no_new_names: {en: All these names have a code already., zh: 这些人都已经有登录码了。}
not_found: {en: There is no such page., zh: 没有这个页面。}
not_started: {en: The contest has not started., zh: 比赛还没有开始。}
not_stored: {en: "The server cannot use its database, so nothing was stored. Tell the organiser.", zh: 服务器无法使用数据库，没有保存任何内容。请告知老师。}
one_or_the_other: {en: "Paste the text or upload a file, not both.", zh: 粘贴和上传只能选一种。}
only_the_blank: {en: "Hand in only the missing code, not the whole program.", zh: 只提交缺少的代码，不要提交整个程序。}
organiser_only: {en: This is for the organiser., zh: 只有管理员可以访问。}
sign_in_first: {en: Sign in with your code first., zh: 请先用登录码登录。}
too_large: {en: "That is too large: the limit is {}. Hand in the source, not a compiled program.", zh: "内容太大，上限是 {}。请提交源代码，而不是编译好的程序。"}
too_many_sign_ins: {en: "Too many tries to sign in. Wait {} seconds.", zh: "登录次数过多，请等待 {} 秒。"}
too_many_submissions: {en: "Too many submissions, so this one was not taken. Wait {} seconds.", zh: "提交过于频繁，这次提交无效。请等待 {} 秒。"}
unchanged: {en: "Nothing was changed. {}", zh: "没有做任何改动。{}"}
unknown_language: {en: "That language is not judged here. Use one of: {}", zh: "不支持这种语言。可以使用：{}"}
wrong_code: {en: That code is not known. Check it against your slip., zh: 登录码不正确，请仔细核对。}
