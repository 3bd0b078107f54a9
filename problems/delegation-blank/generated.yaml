# 由 `judge generate` 维护。摘要变了的测试点视为你手工修改的。
# Kept by `judge generate`. A test whose digest has changed counts as yours.
format: 2
tests:
  '1': {answer: 22b7323ef80a344e, encoding: utf-8, input: e31f841c2b92fc51, origin: 9e4eec6c096af690, reference: next_country.txt, source: 878c46ddaf3c69b9}
  '2': {answer: 0e55c5f45d5b12f2, encoding: utf-8, input: 65ecaac8e9627aa4, origin: 979a8ab833c5201e, reference: next_country.txt, source: 878c46ddaf3c69b9}
  '3': {answer: 505dffb4df95ecce, encoding: utf-8, input: 6c3de2c18971701a, origin: 4ef34715702b4be4, reference: next_country.txt, source: 878c46ddaf3c69b9}
  '4': {answer: aff335c266e9c2d1, encoding: utf-8, input: 846689fbfead82ed, origin: d0450c30ec8747aa, reference: next_country.txt, source: 878c46ddaf3c69b9}
  '5': {answer: 0030e0ba98e2b970, encoding: utf-8, input: c55b8a0f4449c6e6, origin: acd8405709090ff0, reference: next_country.txt, source: 878c46ddaf3c69b9}
