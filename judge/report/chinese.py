"""The judge's commonest messages in Chinese. What is not listed here stays in English."""

import re

_PHRASES = {
    r"^test (.+?): ": r"测试点 \1：",
    r"the output is wrong": "输出不正确",
    r"the output is empty": "没有任何输出",
    r"the output ends too early": "输出不完整",
    r"the output earns (\d+%) of the points": r"输出得到 \1 的分数",
    r"\bexpected nothing more, got ": "输出应当已经结束，实际还有 ",
    r"\bexpected (\S+), got no output": r"应当输出 \1，实际没有任何输出",
    r"\bexpected (\S+), got nothing more": r"应当输出 \1，实际输出已经结束",
    r"\bexpected (\S+), got ": r"应当输出 \1，实际输出 ",
    r"^got (.+), which is wrong": r"\1 不是正确答案",
    r" at line (\d+), token (\d+)": r"（第 \1 行第 \2 项）",
    r"; the last line ends with the right answer, ": "；最后一行的末尾是正确答案，",
    r"; the last line is right, ": "；最后一行是对的，",
    r"; the last (\d+) lines are right, ": r"；最后 \1 行是对的，",
    r"but other text came before (it|them)": "但前面还有多余的内容",
    r"; only the letter case differs": "；只是大小写不同",
    r"; it holds full-width or special characters": "；其中有全角或特殊字符",
    r"went over the time limit of ": "超过了时间限制 ",
    r"was still waiting or sleeping well after the time limit of ": "一直在等待，远超时间限制 ",
    r"(went over|ran out of memory under) the memory limit of ": "超过了内存限制 ",
    r"printed more than the output limit of ": "超过了输出限制 ",
    r"\bcrashed$": "程序异常退出",
    r"the judge failed$": "评测出错",
    r"the program wrote no file named (\S+?)(?=;|$)": r"程序没有写出文件 \1",
    r"; it printed to standard output instead": "，而是写到了标准输出",
    r"line (\d+) of (.+) has (.*U\+\w+) \(.*\); replace it with a plain space": (
        r"\2 第 \1 行有 \3，请换成普通空格"
    ),
    r"line (\d+) of (.+) has (.*U\+\w+) \(.*\); replace it with ": r"\2 第 \1 行有 \3，请换成 ",
    r"(\w+) is not imported; were the import lines left behind\?": r"缺少 \1 的 import 语句",
}


def in_chinese(message: str) -> str:
    for pattern, phrase in _PHRASES.items():
        message = re.sub(pattern, phrase, message)
    return message
