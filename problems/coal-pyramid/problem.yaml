format: 1
title: {zh: 煤球数目, en: Coal pyramid}
source: Lanqiao Cup 2016, provincial round

statement:
  zh: |
    煤球堆成一座三棱锥。从上往下数，第 $k$ 层是一个三角形，有 $1 + 2 + \dots + k$ 个煤球。前四层是：

    ```
     o      o        o          o
           o o      o o        o o
                   o o o      o o o
                             o o o o
     1      3        6         10
    ```

    如果一共有 100 层，整堆有多少个煤球？答案是一个整数，不要写其他内容。
  en: |
    Balls of coal are stacked in a triangular pyramid. Counting from the top, layer $k$ is a
    triangle of $1 + 2 + \dots + k$ balls. These are the first four layers:

    ```
     o      o        o          o
           o o      o o        o o
                   o o o      o o o
                             o o o o
     1      3        6         10
    ```

    How many balls are in a pyramid of 100 layers? Hand in the number and nothing else.

solutions:
  last_layer.py:
    expect: WA
    output: 5050
    why:
      zh: 这只是最下面一层的煤球数；题目问的是所有层的总和。
      en: That is the bottom layer alone. The question asks for all the layers together.
    counterexample: "2 layers: 1 + 3 = 4, not 3"
