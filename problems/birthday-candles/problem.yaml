format: 1
title: {zh: 生日蜡烛, en: Birthday candles}
source: Lanqiao Cup 2016, provincial round

statement:
  zh: |
    有人从某一岁起每年都办生日聚会，每次吹灭的蜡烛数正好等于当年的年龄。几年下来，一共吹灭了 236 根蜡烛。

    第一次办聚会时，这个人多少岁？答案是一个整数，不要写其他内容。
  en: |
    From some age on, a person has held a party at every birthday, and blown out as many candles
    as they were years old. Over several years, that has come to 236 candles.

    How old were they at the first party? Hand in the number and nothing else.

solutions:
  last_age.py:
    expect: WA
    output: 33
    why:
      zh: 这是最后一次聚会时的年龄；题目问的是第一次。
      en: That is the age at the latest party. The question asks for the first.
    counterexample: "14 candles = 2 + 3 + 4 + 5: the first age is 2, not 5"
