format: 2
title: {zh: 抽签, en: Drawing lots}
source: Lanqiao Cup 2016, provincial round
time_limit: 1s
template: template.c
validator: validator.py

statement:
  zh: |
    A 到 F 六个国家要组成一个 5 人代表团，各国最多分别能派出 4、2、2、1、1、3 人。同一国家的人不加区分，
    这样的代表团共有 101 种，从 `DEFFF` 到 `AAAAB`。

    下面的程序读入六个国家的人数上限，每行输出一种代表团。请补上缺少的语句。只提交缺少的代码，不要写其他内容。
  en: |
    Six countries, A to F, form a delegation of 5. They may send at most 4, 2, 2, 1, 1 and 3
    people. People from one country are interchangeable, which leaves 101 delegations, from
    `DEFFF` to `AAAAB`.

    This program reads the six limits and prints every delegation on a line. Supply the missing
    statement. Hand in the missing code and nothing else.

tests:
  1: {input: 4 2 2 1 1 3}
  2: {input: 5 0 0 0 0 0}
  3: {input: 1 1 1 1 1 1}
  4: {input: 0 3 0 2 5 1}
  5: {input: 5 5 5 5 5 5}

solutions:
  whole_quota.txt:
    expect: WA
    why:
      zh: "`a[k]` 是这个国家最多能派的人数，不是这一次实际派出的人数。"
      en: "`a[k]` is the most that the country may send, not the number that it has just sent."
    counterexample: 5 1 0 0 0 0
