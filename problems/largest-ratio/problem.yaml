format: 2
title: {zh: 最大比例, en: Largest ratio}
source: Lanqiao Cup 2016, provincial round
time_limit: 3s
memory_limit: 256MB
validator: validator.py

statement:
  zh: |
    一场比赛各个等级的奖金都是正整数，并且构成一个等比数列，例如 16、24、36、54 的公比是 $3/2$。
    我们问到了一些获奖者的奖金数；可能有人等级相同，也可能有的等级没有问到。公比最大可能是多少？

    **输入**　第一行是 $N$，$2 \le N < 100$。第二行是 $N$ 个小于 $10^{12}$ 的正整数，它们不全相同。

    **输出**　最大可能的公比，写成最简分数 `A/B`；整数 2 写成 `2/1`。
  en: |
    The prizes at a contest are positive integers that form a geometric sequence. For example,
    16, 24, 36, 54 has the ratio $3/2$. We asked some winners what they got. Several may have won
    the same prize, and some prizes may be missing. How large can the ratio be?

    **Input.** A line with $N$, where $2 \le N < 100$. Then a line with $N$ positive integers below
    $10^{12}$, not all equal.

    **Output.** The largest possible ratio, as `A/B` in lowest terms. The integer 2 is `2/1`.

tests:
  1: {input: "2\n1 2"}
  2: {input: "3\n1701 504 224"}
  3: {input: "5\n9765625 455625 455625 59049 59049"}
  4: {input: "4\n2097152 64 1 2147483648"}
  5: {input: "3\n678223072849 7710244864 268435456"}
  6: {input: "3\n999962000357 999966000289 999958000441"}
  7: {input: "2\n1 999999999999"}
  8: {run: generator.py 99 top=2 bottom=1, seed: 2}
  9: {run: generator.py 99 top=9 bottom=4 prizes=4, seed: 15}
  10: {input: "2\n999999999998 999999999999"}

solutions:
  smallest_step.py:
    expect: WA
    why:
      zh: 排序后相邻两项之比都是公比的幂，但其中最小的也未必是一次幂；要对各个指数求最大公约数。
      en: Each ratio of sorted neighbours is a power of the answer, but even the smallest need not be the first power. Take the greatest common divisor of the exponents.
    counterexample: |
      3
      1 4 32
  keeps_repeats.py:
    expect: WA
    why:
      zh: 相同的两项之比是 1，它不是数列中的一步；应该先去重。
      en: Two equal terms have the ratio 1, which is no step of the sequence. Remove repeats first.
    counterexample: |
      3
      1 1 2
  int32.cpp:
    expect: WA
    why:
      zh: 奖金可以接近 10¹²，32 位整数存不下。
      en: A prize can be near 10¹², which does not fit into 32 bits.
    counterexample: |
      2
      1 4294967299
