format: 1
title: {zh: 方格填数, en: Number grid}
source: Lanqiao Cup 2016, provincial round
time_limit: 10s

statement:
  zh: |
    一个 3 行 4 列的方格去掉左上角和右下角，还剩 10 个格子：

    ```
        +---+---+---+
        |   |   |   |
    +---+---+---+---+
    |   |   |   |   |
    +---+---+---+---+
    |   |   |   |
    +---+---+---+
    ```

    把数字 0 到 9 填进去，每个数字恰好用一次。要求连续的两个数字（例如 4 和 5）不能相邻；
    左右、上下、对角都算相邻。

    ![5 周围的七个涂色格子都不能填 4 或 6。](figure.svg)

    一共有多少种填法？答案是一个整数，不要写其他内容。
  en: |
    Take a grid of 3 rows and 4 columns, and remove its top-left and bottom-right cells.
    Ten cells are left:

    ```
        +---+---+---+
        |   |   |   |
    +---+---+---+---+
    |   |   |   |   |
    +---+---+---+---+
    |   |   |   |
    +---+---+---+
    ```

    Write the digits 0 to 9 into them, each digit once. Two consecutive digits, such as 4 and 5,
    must not be neighbours: not sideways, not vertically and not diagonally.

    ![None of the seven shaded cells around the 5 may hold a 4 or a 6.](figure.svg)

    In how many ways can this be done? Hand in the number and nothing else.

solutions:
  no_diagonals.py:
    expect: WA
    output: 143412
    why:
      zh: 对角的格子也算相邻。只检查上下左右，就会放过下面这种 0 和 1 斜着相邻的填法。
      en: Diagonal cells are neighbours too. Checking four directions lets this grid pass, where 0 touches 1.
    counterexample: |
      . 0 2 4
      1 3 5 7
      8 6 9 .
  pad_minus_one.py:
    expect: WA
    output: 424
    why:
      zh: 用 -1（或 10）填充缺掉的两个角，它却和 0（或 9）连续，于是 0 挨着缺角的正确填法都被排除了。
      en: The padding -1 (or 10) is consecutive with 0 (or 9), so a valid grid with 0 beside a missing corner is thrown out.
    counterexample: |
      . 0 2 4
      5 9 6 8
      7 1 3 .
  corners_left_zero.py:
    expect: WA
    output: 678
    why:
      zh: 缺掉的两个角保留了数组的初值 0，它和 1 连续，于是 1 挨着缺角的正确填法都被排除了。
      en: The missing corners keep the array's initial 0, which is consecutive with 1, so a valid grid with 1 beside a missing corner is thrown out.
    counterexample: |
      . 1 3 0
      5 9 6 8
      7 2 4 .
