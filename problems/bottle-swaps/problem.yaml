format: 2
title: {zh: 交换瓶子, en: Bottle swaps}
source: Lanqiao Cup 2016, provincial round
time_limit: 1s
memory_limit: 256MB
validator: validator.py

statement:
  zh: |
    架子上有 $N$ 个瓶子，编号 1 到 $N$，顺序是乱的。每次可以拿起任意两个瓶子，交换它们的位置。
    至少要交换多少次，才能让编号从小到大排列？

    **输入**　第一行是 $N$，$1 \le N < 10000$。第二行是 1 到 $N$ 的一个排列，表示现在的顺序。

    **输出**　最少的交换次数。
  en: |
    On a shelf stand $N$ bottles, numbered 1 to $N$, in some order. In one move you pick up any
    two bottles and swap them. How few moves will put the bottles in increasing order?

    **Input.** A line with $N$, where $1 \le N < 10000$. Then a line with the bottles' numbers in
    their present order.

    **Output.** The least number of swaps.

tests:
  1: generator.py 1
  2: generator.py 2 shape=reversed
  3: generator.py 10 shape=sorted swaps=0
  4: generator.py 51 shape=reversed
  5: generator.py 100 shape=shuffled
  6: generator.py 500 shape=sorted swaps=40
  7: generator.py 1000 shape=rotated
  8: generator.py 2000 shape=shuffled
  9: generator.py 9999 shape=rotated
  10: generator.py 9999 shape=shuffled

solutions:
  inversions.py:
    expect: WA
    why:
      zh: 逆序对的个数是只能交换相邻瓶子时的答案；这里可以交换任意两个瓶子。
      en: The number of inversions is the answer when only neighbours may be swapped. Here any two bottles may.
    counterexample: |
      3
      3 2 1
  half_misplaced.py:
    expect: WA
    why:
      zh: 只有两个瓶子恰好占了对方的位置，一次交换才能同时放好两个。
      en: A swap puts two bottles right only when each stands in the other's place.
    counterexample: |
      4
      2 3 4 1
