# 有输入的编程题。每个测试点是一对 tests/名称.in 和 tests/名称.ans。
# tests/sample/ 里的测试点是样例，选手可以看到。
format: 2

# 可以只写一段文字，也可以每种语言各写一段。
title: {zh: 最大值, en: The largest number}
statement:            # Markdown
  zh: |
    第一行是 N（1 ≤ N ≤ 1000），第二行是 N 个绝对值不超过 1000 的整数。输出其中最大的一个。
  en: |
    The first line holds N (1 ≤ N ≤ 1000), and the second N integers from -1000 to 1000.
    Print the largest of them.

time_limit: 2s        # 每个测试点的 CPU 时间
memory_limit: 256MB
validator: validator.py   # 可选：`judge run` 用它验证每个输入
# compare: lines          # tokens（默认）、lines 或 exact
# tolerance: 1e-6         # 实数允许的误差
# checker: checker.py     # 正确输出不唯一时使用

# 测试计划。`judge generate` 会写出这些测试点，并补上缺少的答案。
# tests:
#   largest: generator.py 1000                  # tests/largest.in
#   random: {run: generator.py 10, count: 3}    # tests/random-1.in 等

# solutions/ 里的每个文件都必须通过，除非在这里把它列为错误解法。
solutions:
  starts_at_zero.py:
    expect: WA        # 也可以是 TLE、MLE、OLE、RE、CE，或它们的列表
    why: 从 0 开始比较，在所有数都是负数时会出错。
    counterexample: |
      1
      -1
