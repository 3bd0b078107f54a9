# 由 `judge generate` 维护。摘要变了的测试点视为你手工修改的。
# Kept by `judge generate`. A test whose digest has changed counts as yours.
format: 2
tests:
  '1': {answer: 4ca26e3b46917b5f, encoding: utf-8, input: fdcb27265764b2a7, origin: 02d556d73ec655e1, reference: swap_with_j.txt, source: 0b3bbe306355c7da}
  '2': {answer: 4ca26e3b46917b5f, encoding: utf-8, input: eb89376776d75871, origin: 628d6191fe4a80ce, reference: swap_with_j.txt, source: 0b3bbe306355c7da}
  '3': {answer: e4963dc161fcbe43, encoding: utf-8, input: 45708af5e9d6cef5, origin: 898fae0bcb96e5a0, reference: swap_with_j.txt, source: 0b3bbe306355c7da}
  '4': {answer: f66bdaf40d116cec, encoding: utf-8, input: 1b2e0eaed879fa05, origin: 7d47025b250b2e58, reference: swap_with_j.txt, source: 0b3bbe306355c7da}
  '5': {answer: fea89635f1cb270f, encoding: utf-8, input: 27c66997b4154858, origin: 443715fad27803f5, reference: swap_with_j.txt, source: 0b3bbe306355c7da}
  '6': {answer: d727957ce768e0d3, encoding: utf-8, input: 59218e00b87da5d9, origin: 2df8123d4a39e898, reference: swap_with_j.txt, source: 0b3bbe306355c7da}
  '7': {answer: ede5cd6c896be8cf, encoding: utf-8, input: 7d657c4321b7ea70, origin: 47abcfd4ec1c2c00, reference: swap_with_j.txt, source: 0b3bbe306355c7da}
