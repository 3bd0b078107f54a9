format: 2
title: {zh: 快速排序, en: Quicksort}
source: Lanqiao Cup 2016, provincial round
time_limit: 1s
template: template.c
validator: validator.py

statement:
  zh: |
    快速排序先选一个“标尺”，把数组分成两部分：标尺左边的元素都不大于它，右边的都不小于它；再分别给两部分排序。

    下面的程序读入 $n$ 个整数，从小到大输出。`partition` 以 `a[p]` 为标尺划分 `a[p]` 到 `a[r]`，并返回标尺最终的位置。
    请补上缺少的语句。只提交缺少的代码，不要写其他内容。
  en: |
    Quicksort picks a pivot and splits the array around it: nothing to its left is larger, and
    nothing to its right is smaller. Then it sorts the two sides.

    This program reads $n$ integers and prints them in increasing order. `partition` splits `a[p]`
    to `a[r]` around the pivot `a[p]`, and returns the place where the pivot ends up. Supply the
    missing statement. Hand in the missing code and nothing else.

tests:
  1: {input: "2\n1 2"}
  2: {input: "2\n2 1"}
  3: {input: "1\n7"}
  4: {input: "30\n0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29"}
  5: {input: "30\n30 29 28 27 26 25 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1"}
  6: generator.py 40 bound=2
  7: generator.py 200 bound=1000

solutions:
  swap_with_i.txt:
    expect: WA
    why:
      zh: 扫描结束时两个下标已经交错，`i` 可能停在比标尺大的元素上；把它换到最前面，左半部分就混进了大数。
      en: When the scans stop they have crossed, and `i` may rest on an element larger than the pivot. Swapping that to the front puts it on the wrong side.
    counterexample: |
      2
      1 2
  overwrite.txt:
    expect: WA
    why:
      zh: 只把标尺写到它的位置上，会覆盖那里原有的元素；两个元素必须交换。
      en: Writing the pivot into its place overwrites the element that was there. The two must trade places.
    counterexample: |
      2
      2 1
