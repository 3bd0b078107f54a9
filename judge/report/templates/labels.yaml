run: {en: Judging report, zh: 评测报告}
class: {en: Class report, zh: 班级成绩报告}
sheet: {en: Feedback sheet, zh: 个人反馈}
paper: {en: Problems, zh: 试题}
sandbox: {en: Sandbox, zh: 沙箱}
problem: {en: Problem, zh: 题目}
problems: {en: Problems, zh: 题目数}
solution: {en: Solution, zh: 解法}
solutions: {en: Solutions, zh: 解法数}
as_expected: {en: As expected, zh: 符合预期}
unexpected: {en: Not as expected, zh: 不符合预期}
expected: {en: Expected, zh: 预期}
verdict: {en: Verdict, zh: 结果}
time: {en: Time, zh: 用时}
memory: {en: Memory, zh: 内存}
against_limit: {en: Time against the limit, zh: 用时与时限}
cached: {en: cached, zh: 缓存}
results: {en: Results, zh: 评测结果}
tests: {en: Tests, zh: 测试点}
approaches: {en: Wrong approaches, zh: 错误思路}
known_mistake: {en: A known mistake, zh: 典型错误}
counterexample: {en: Counterexample, zh: 反例}
counterexamples: {en: Counterexamples that were found, zh: 搜索到的反例}
refute_report: {en: Search for counterexamples, zh: 反例搜索}
audit_report: {en: Audit, zh: 题目审查}
block_input: {en: Input, zh: 输入}
block_expected: {en: Expected output, zh: 正确输出}
block_got: {en: Actual output, zh: 实际输出}
source: {en: Source, zh: 源代码}
sample_input: {en: Sample input, zh: 样例输入}
sample_output: {en: Sample output, zh: 样例输出}
input_file: {en: Input file, zh: 输入文件}
output_file: {en: Output file, zh: 输出文件}
revealed: {en: Answer, zh: 答案}
points: {en: points, zh: 分}
answer: {en: Answer puzzle, zh: 结果填空}
completion: {en: Code completion, zh: 代码填空}
program: {en: Programming, zh: 程序设计}
interactive: {en: Interactive, zh: 交互题}
scoreboard: {en: Scoreboard, zh: 排行榜}
rank: {en: Rank, zh: 名次}
contestant: {en: Contestant, zh: 选手}
contestants: {en: Contestants, zh: 选手人数}
score: {en: Score, zh: 得分}
total: {en: Total, zh: 总分}
penalty: {en: Penalty, zh: 罚时}
slips: {en: Sign-in codes, zh: 登录码}
shown_once: {en: "Print or save this page now: the codes are not stored, and cannot be shown again.", zh: 请立即打印或保存本页：登录码不会被保存，也无法再次显示。}
mean: {en: Mean score, zh: 平均分}
best: {en: Best score, zh: 最高分}
distribution: {en: Scores by problem, zh: 各题得分分布}
mistakes: {en: Mistakes that the class made, zh: 全班的典型错误}
no_mistakes: {en: No hand-in matched a documented mistake., zh: 没有提交与已记录的典型错误相符。}
notices: {en: Needs attention, zh: 需要处理}
errors: {en: Bad files, zh: 有误的文件}
detail: {en: Each contestant, zh: 选手详情}
absent: {en: none, zh: 未交}
not_handed_in: {en: Nothing was graded., zh: 没有可评测的提交。}
AC: {en: accepted, zh: 正确}
WA: {en: wrong answer, zh: 答案错误}
TLE: {en: time limit, zh: 运行超时}
MLE: {en: memory limit, zh: 内存超限}
OLE: {en: output limit, zh: 输出超限}
RE: {en: runtime error, zh: 运行错误}
CE: {en: compile error, zh: 编译错误}
JE: {en: judge error, zh: 评测出错}
SKIP: {en: not run, zh: 未评测}
