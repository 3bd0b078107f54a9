# 由 `judge generate` 维护。摘要变了的测试点视为你手工修改的。
# Kept by `judge generate`. A test whose digest has changed counts as yours.
format: 2
tests:
  '1': {answer: 8a71425d4fd6d59b, encoding: utf-8, input: 4355a46b19d348dc, origin: 5218efb8b66f4a99, reference: pair_table.cpp, source: b47d268da5ef333a}
  '10': {answer: e5cc0b8b3279e1ad, encoding: utf-8, input: 2cf1c3dbf96cbc8f, origin: 6b4a4230d97ddaea, reference: pair_table.cpp, source: b47d268da5ef333a}
  '2': {answer: 979055478c109fc3, encoding: utf-8, input: 7de1555df0c27003, origin: 1133c0ef4c5b2eee, reference: pair_table.cpp, source: b47d268da5ef333a}
  '3': {answer: 321f031e0880597f, encoding: utf-8, input: 10159baf262b43a9, origin: 693402bb72af6bb6, reference: pair_table.cpp, source: b47d268da5ef333a}
  '4': {answer: 770a89b45c68c737, encoding: utf-8, input: 63cb9dc698868e4c, origin: 06f0f2db154dff29, reference: pair_table.cpp, source: b47d268da5ef333a}
  '5': {answer: 06801eff13b8f3de, encoding: utf-8, input: 7fa89d0954afee2f, origin: 9cd63b328bf85f23, reference: pair_table.cpp, source: b47d268da5ef333a}
  '6': {answer: ecbbb27fa9b598e7, encoding: utf-8, input: 7519b6b91edf9168, origin: 2c8c21768fac8951, reference: pair_table.cpp, source: b47d268da5ef333a}
  '7': {answer: 4e5a88cf381b552e, encoding: utf-8, input: 62975a1ca47ce656, origin: f6aad85ce81e9aee, reference: pair_table.cpp, source: b47d268da5ef333a}
  '8': {answer: 0fba0e3834988106, encoding: utf-8, input: 2e2c03cb28a5501a, origin: 1fce92b8e7f27802, reference: pair_table.cpp, source: b47d268da5ef333a}
  '9': {answer: 231a6146aa95cc0b, encoding: utf-8, input: c2005b1e99ca1967, origin: 261dfc43132bdb9e, reference: pair_table.cpp, source: b47d268da5ef333a}
