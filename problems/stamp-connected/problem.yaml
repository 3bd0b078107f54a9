format: 2
title: {zh: 邮票连通吗, en: Are the stamps in one piece?}
source: A practice problem, after the Lanqiao Cup's stamp cutting
time_limit: 2s
validator: validator.py

statement:
  zh: |
    一版邮票有 $R$ 行 $C$ 列，其中至少两张做了记号。把有记号的邮票剪下来，它们是否连成一片？
    两张邮票有公共边才算相连，只有一个角相接不算。

    **输入**　第一行是 $R$ 和 $C$，$1 \le R, C \le 4$。接下来 $R$ 行，每行 $C$ 个数：
    1 表示有记号，0 表示没有。

    **输出**　连成一片则输出 `YES`，否则输出 `NO`。
  en: |
    A sheet of stamps has $R$ rows and $C$ columns, and two or more of its stamps are marked. If
    you cut out the marked ones, do they hang together in one piece? Two stamps are joined if they
    share an edge; touching at a corner is not enough.

    **Input.** A line with $R$ and $C$, where $1 \le R, C \le 4$. Then $R$ lines of $C$ numbers:
    1 for a marked stamp, and 0 for any other.

    **Output.** `YES` if they are one piece, and `NO` if not.

tests:
  1: {input: "1 2\n1 1"}
  2: {input: "3 1\n1\n0\n1"}
  3: {input: "3 4\n1 1 1 0\n0 1 0 0\n0 1 0 0"}
  4: {input: "3 4\n1 1 1 0\n0 0 0 0\n0 1 1 0"}
  5: {input: "3 4\n0 0 1 1\n1 0 0 0\n1 1 0 0"}
  6: {input: "3 4\n1 1 0 0\n0 0 1 1\n0 0 0 1"}
  7: {input: "4 4\n1 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 1"}
  8: {input: "4 4\n1 1 1 1\n1 0 0 1\n1 0 0 1\n1 1 1 1"}
  9: {input: "4 4\n1 0 1 0\n1 1 1 1\n0 1 0 1\n0 1 0 1"}
  10: {input: "4 4\n1 0 0 1\n0 1 1 0\n0 1 1 0\n1 0 0 1"}
  11: {input: "4 4\n1 1 0 1\n1 1 0 1\n0 0 0 1\n1 1 0 1"}
  12: {input: "4 4\n0 0 0 1\n0 0 0 0\n0 0 0 0\n1 0 0 0"}
  13: {input: "3 3\n0 0 1\n1 0 1\n1 0 0"}
  14: {input: "4 4\n0 0 1 0\n1 0 1 1\n1 0 1 0\n1 1 1 0"}

solutions:
  path_walk.py:
    expect: WA
    why:
      zh: 深度优先搜索每次只走出一条路径，而路径不能分叉，所以 T 形会被误判为不连通。
      en: A depth-first walk draws a path, and a path cannot branch, so it takes a T for two pieces.
    counterexample: |
      2 3
      1 1 1
      0 1 0
  neighbour_check.py:
    expect: WA
    why:
      zh: 每张邮票都有邻居，并不说明它们连成一片；互不相连的两对也能通过检查。
      en: Every stamp having a neighbour does not make them one piece. Two separate pairs pass too.
    counterexample: |
      2 3
      1 0 1
      1 0 1
  row_wraparound.py:
    expect: WA
    why:
      zh: 把编号相差 1 的邮票都当作相邻，就把一行的末尾和下一行的开头连在了一起。
      en: Taking numbers that differ by 1 as neighbours joins the end of a row to the start of the next.
    counterexample: |
      2 2
      0 1
      1 0
  corner_joins.py:
    expect: WA
    why:
      zh: 只有一个角相接的邮票并不相连；应该搜索四个方向，而不是八个。
      en: Stamps that touch only at a corner fall apart. Search four directions, not eight.
    counterexample: |
      2 2
      1 0
      0 1
