# A problem with input. Each test is tests/NAME.in with tests/NAME.ans.
# The tests in tests/sample/ are shown to contestants.
format: 2

# One string, or one per language.
title: {zh: 最大值, en: The largest number}
statement:            # Markdown
  zh: |
    第一行是 N（1 ≤ N ≤ 1000），第二行是 N 个绝对值不超过 1000 的整数。输出其中最大的一个。
  en: |
    The first line holds N (1 ≤ N ≤ 1000), and the second N integers from -1000 to 1000.
    Print the largest of them.

time_limit: 2s        # CPU time per test
memory_limit: 256MB
validator: validator.py   # optional: `judge run` checks every input with it
# compare: lines          # tokens (the default), lines or exact
# tolerance: 1e-6         # for real numbers
# checker: checker.py     # when several outputs are right

# A test plan. `judge generate` writes these tests, and the answers that are missing.
# tests:
#   largest: generator.py 1000                  # tests/largest.in
#   random: {run: generator.py 10, count: 3}    # tests/random-1.in and so on

# Every file in solutions/ must be accepted, unless it is listed here as a wrong approach.
solutions:
  starts_at_zero.py:
    expect: WA        # or TLE, MLE, OLE, RE, CE, or a list of them
    why: Starting from 0 goes wrong when every number is negative.
    counterexample: |
      1
      -1
