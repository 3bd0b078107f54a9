format: 2
title: {zh: 最便宜的路线, en: Cheapest route}
time_limit: 1s
checker: checker.py
validator: {program: validator.py, arguments: --towns 30000 --toll 1000000000}
reference: dijkstra.py

statement:
  zh: |
    有 $N$ 座城镇和 $M$ 条单向道路，每条道路都要收费。请找出从城镇 1 到城镇 $N$ 的一条最便宜的路线。

    **输入**　第一行是 $N$ 和 $M$，$2 \le N \le 30000$，$0 \le M \le 2N$。接下来 $M$ 行，每行三个整数 $a$、$b$、$t$：
    从 $a$ 到 $b$ 有一条收费 $t$ 的道路，$a \ne b$，$1 \le t \le 10^9$。两座城镇之间可能有多条道路。

    **输出**　第一行是最少的总费用，第二行是依次经过的城镇，从 1 到 $N$。有多条最便宜的路线时，输出任意一条。
    无法到达则只输出 `-1`。

    | 分组 | 分值 | 限制 |
    |---|---|---|
    | small | 30 | $N \le 100$，$t \le 1000$ |
    | costly | 30 | $N \le 100$ |
    | large | 40 | 无 |
  en: |
    There are $N$ towns and $M$ one-way roads, each with a toll. Find a cheapest route from town 1
    to town $N$.

    **Input.** A line with $N$ and $M$, where $2 \le N \le 30000$ and $0 \le M \le 2N$. Then $M$ lines
    `a b t`: a road leads from $a$ to $b$ and costs $t$, where $a \ne b$ and $1 \le t \le 10^9$.
    Several roads may join the same towns.

    **Output.** A line with the least total toll, and a line with the towns of the route, from 1 to
    $N$. Any cheapest route will do. If there is no route, print only `-1`.

    | group | points | limits |
    |---|---|---|
    | small | 30 | $N \le 100$ and $t \le 1000$ |
    | costly | 30 | $N \le 100$ |
    | large | 40 | none |

groups:
  small: {points: 30, validator_arguments: --towns 100 --toll 1000}
  costly: {points: 30, validator_arguments: --towns 100 --toll 1000000000, depends: small}
  large: {points: 40, depends: small}

tests:
  small/no-roads: {input: 2 0}
  small/random: {run: generator.py 100 shape=connected, count: 3}
  small/ties: generator.py 100 shape=connected toll=1
  costly/random: {run: generator.py 100 shape=connected, count: 2}
  costly/chain: generator.py 100 shape=chain
  large/loose: generator.py 30000 shape=loose
  large/random: generator.py 30000 shape=connected
  large/chain: generator.py 30000 shape=chain
  large/hub: hub.py 30000

solutions:
  int32.cpp:
    expect: {small: AC, costly: WA, large: WA}
    why:
      zh: 每条道路的费用放得进 32 位整数，但三条加起来就可能放不下。
      en: Each toll fits into 32 bits, but the sum of three need not.
  spfa.py:
    expect: {small: AC, costly: AC, large: TLE}
    why:
      zh: 普通队列（SPFA）会在一座城镇每次变便宜时重新扫描它的所有道路，最坏要 N × M 步。
      en: A plain queue (SPFA) scans a town's roads again each time that the town gets cheaper, which can take N × M steps.
  last_road_wins.py:
    expect: {small: WA}
    why:
      zh: 每对城镇只记一条道路，后读到的贵路会覆盖先读到的便宜路。
      en: With one road kept for each pair of towns, a dear road overwrites a cheaper one that came first.
    counterexample: |
      2 2
      1 2 1
      1 2 2
