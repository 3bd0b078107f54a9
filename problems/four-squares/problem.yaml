format: 2
title: {zh: 四平方和, en: Four squares}
source: Lanqiao Cup 2016, provincial round
time_limit: 3s
memory_limit: 256MB
validator: validator.py

statement:
  zh: |
    拉格朗日证明了：每个正整数都能写成四个整数的平方和（可以有 0）。写法往往不止一种，例如

    $$12 = 0^2 + 2^2 + 2^2 + 2^2 = 1^2 + 1^2 + 1^2 + 3^2$$

    **输入**　一个整数 $N$，$1 \le N < 5000000$。

    **输出**　四个整数 $0 \le a \le b \le c \le d$，满足 $a^2 + b^2 + c^2 + d^2 = N$。
    有多种写法时，输出 $a$ 最小的；再相同则取 $b$ 最小的，依此类推。
  en: |
    Lagrange proved that every positive integer is a sum of four squares, counting 0 as a square.
    There is often more than one way:

    $$12 = 0^2 + 2^2 + 2^2 + 2^2 = 1^2 + 1^2 + 1^2 + 3^2$$

    **Input.** One integer $N$, with $1 \le N < 5000000$.

    **Output.** Four integers $0 \le a \le b \le c \le d$ with $a^2 + b^2 + c^2 + d^2 = N$. Of all
    the ways, print the one with the least $a$, then the least $b$, and so on.

tests:
  1: {input: 1}
  2: {input: 4}
  3: {input: 7}
  4: generator.py 1000
  5: generator.py 20000
  6: {input: 983040}
  7: {input: 1507328}
  8: {input: 4999696}
  9: {input: 4395159}
  10: {input: 4999999}

solutions:
  four_loops.c:
    expect: TLE
    why:
      zh: 四重循环太慢。前三个数确定之后，第四个数可以直接开方求出。
      en: Four nested loops are too slow. Once three numbers are chosen, a square root gives the fourth.
    counterexample: "1507328"
  greedy.py:
    expect: WA
    why:
      zh: 让最大的数尽量大，并不能让最小的数尽量小。
      en: Making the largest number as large as possible does not make the smallest one as small as possible.
    counterexample: "12"
