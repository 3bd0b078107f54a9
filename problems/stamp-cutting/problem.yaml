format: 1
title: {zh: 剪邮票, en: Stamp cutting}
source: Lanqiao Cup 2016, provincial round
time_limit: 5s

statement:
  zh: |
    一版邮票有 3 行 4 列，共 12 张：

    ```
    +----+----+----+----+
    |  1 |  2 |  3 |  4 |
    +----+----+----+----+
    |  5 |  6 |  7 |  8 |
    +----+----+----+----+
    |  9 | 10 | 11 | 12 |
    +----+----+----+----+
    ```

    现在要从中剪下 5 张，并且这 5 张必须连成一片。两张邮票有公共边才算相连，只有一个角相接不算。
    例如 2、6、7、11、12 连成一片，而 1、2、7、8、12 没有。

    ![左：2、6、7、11、12 连成一片。右：2 和 7 只有一个角相接。](figure.svg)

    一共有多少种不同的剪法？剪下的邮票编号不同，就是不同的剪法。答案是一个整数，不要写其他内容。
  en: |
    A sheet holds 12 stamps, in 3 rows of 4:

    ```
    +----+----+----+----+
    |  1 |  2 |  3 |  4 |
    +----+----+----+----+
    |  5 |  6 |  7 |  8 |
    +----+----+----+----+
    |  9 | 10 | 11 | 12 |
    +----+----+----+----+
    ```

    You cut out 5 of them, and the five must hang together in one piece. Two stamps are joined
    if they share an edge; touching at a corner is not enough. So 2, 6, 7, 11, 12 is one piece,
    and 1, 2, 7, 8, 12 is not.

    ![Left: 2, 6, 7, 11, 12 hang together. Right: 2 and 7 touch only at a corner.](figure.svg)

    How many different sets of stamps can you cut out? Hand in the number and nothing else.

solutions:
  path_walk.py:
    expect: WA
    output: 82
    why:
      zh: 深度优先搜索每次只走出一条路径，而路径不能分叉，所以漏掉了 T 形这类无法一笔走完的形状。
      en: A depth-first walk draws a path, and a path cannot branch, so it misses shapes such as this T.
    counterexample: |
      1 1 1 0
      0 1 0 0
      0 1 0 0
  neighbour_check.py:
    expect: WA
    output: 222
    why:
      zh: 每张邮票都有邻居，并不说明五张连成一片；两张一块、三张一块也能通过检查。
      en: Every stamp having a neighbour does not make the five one piece. Two islands pass too.
    counterexample: |
      1 1 1 0
      0 0 0 0
      0 1 1 0
  row_wraparound.py:
    expect: WA
    output: 202
    why:
      zh: 把编号相差 1 的邮票都当作相邻，就把一行的末尾和下一行的开头连在了一起。
      en: Taking numbers that differ by 1 as neighbours joins the end of a row to the start of the next.
    counterexample: |
      0 0 1 1
      1 0 0 0
      1 1 0 0
  corner_joins.py:
    expect: WA
    output: 390
    why:
      zh: 只有一个角相接的邮票并不相连；应该搜索四个方向，而不是八个。
      en: Stamps that touch only at a corner fall apart. Search four directions, not eight.
    counterexample: |
      1 1 0 0
      0 0 1 1
      0 0 0 1
