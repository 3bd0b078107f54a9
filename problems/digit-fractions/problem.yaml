format: 1
title: {zh: 凑算式, en: Digit fractions}
source: Lanqiao Cup 2016, provincial round
time_limit: 5s

statement:
  zh: |
    字母 A 到 I 代表数字 1 到 9，每个数字恰好用一次；DEF 和 GHI 是三位数。

    $$A + \frac{B}{C} + \frac{DEF}{GHI} = 10$$

    例如 $6 + 8/3 + 952/714 = 10$。一共有多少种填法使等式成立？答案是一个整数，不要写其他内容。
  en: |
    The letters A to I stand for the digits 1 to 9, each used once. DEF and GHI are numbers of
    three digits.

    $$A + \frac{B}{C} + \frac{DEF}{GHI} = 10$$

    For example, $6 + 8/3 + 952/714 = 10$. In how many ways can the equation be made true? Hand in
    the number and nothing else.

solutions:
  integer_division.py:
    expect: WA
    output: 29807
    why:
      zh: 整数除法丢掉了小数部分，许多只是接近 10 的算式也被算了进去。
      en: Integer division drops the remainders, so sums that are only near 10 are counted too.
    counterexample: "9 + 1/2 + 678/345 = 11.46…, but 9 + 0 + 1 = 10"
  whole_fractions.py:
    expect: WA
    output: 5
    why:
      zh: 两个分数不必都是整数，只要它们的和是整数。
      en: The two fractions need not be whole numbers. Only their sum must be.
    counterexample: 6 + 8/3 + 952/714 = 10
