# 由 `judge generate` 维护。摘要变了的测试点视为你手工修改的。
# Kept by `judge generate`. A test whose digest has changed counts as yours.
format: 2
tests:
  '1': {answer: 9a271f2a916b0b6e, encoding: utf-8, input: ad0fadf63cc7cd77, origin: c4c57a01b1518d3c, reference: count_cycles.py, source: a5e75d94b9b6bc5a}
  '10': {answer: 950190e5c0f0a45d, encoding: utf-8, input: e2891f5eaeb1c494, origin: ac0bd20ee52d43ba, reference: count_cycles.py, source: a5e75d94b9b6bc5a}
  '2': {answer: 4355a46b19d348dc, encoding: utf-8, input: eb89376776d75871, origin: 693022389ee5d544, reference: count_cycles.py, source: a5e75d94b9b6bc5a}
  '3': {answer: 9a271f2a916b0b6e, encoding: utf-8, input: df297b5fc75833f4, origin: ebda89ca7417596f, reference: count_cycles.py, source: a5e75d94b9b6bc5a}
  '4': {answer: 64aeb9975f234bec, encoding: utf-8, input: 9a68c5dbd639a044, origin: 9ca9e297d59bad2a, reference: count_cycles.py, source: a5e75d94b9b6bc5a}
  '5': {answer: d93844f8f37e5556, encoding: utf-8, input: 40426651c1ef6b98, origin: a66c2fc084f4345f, reference: count_cycles.py, source: a5e75d94b9b6bc5a}
  '6': {answer: 673650f936cb3b0a, encoding: utf-8, input: 96f00e0fc98b439d, origin: 9182677b07d76124, reference: count_cycles.py, source: a5e75d94b9b6bc5a}
  '7': {answer: 94d59b76e5b10f74, encoding: utf-8, input: 28c091568f3ad535, origin: cceb1f360b0783a2, reference: count_cycles.py, source: a5e75d94b9b6bc5a}
  '8': {answer: 63993b9bea69b988, encoding: utf-8, input: cdf1c84f2506b884, origin: 4485f53547ef9dd6, reference: count_cycles.py, source: a5e75d94b9b6bc5a}
  '9': {answer: 3eb5282a3d7766dc, encoding: utf-8, input: ab5eee525d1a4646, origin: 930544959f072771, reference: count_cycles.py, source: a5e75d94b9b6bc5a}
