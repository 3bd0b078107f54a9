# 由 `judge generate` 维护。摘要变了的测试点视为你手工修改的。
# Kept by `judge generate`. A test whose digest has changed counts as yours.
format: 2
tests:
  '1': {answer: ed4ea85aeb9badc7, encoding: utf-8, input: fdcb27265764b2a7, origin: 02d556d73ec655e1, reference: euclid_on_powers.cpp, source: ef98cb24939fe6bc}
  '10': {answer: 4605ba8568893daa, encoding: utf-8, input: 16f0366bd5d4de14, origin: af692dc9e8195206, reference: euclid_on_powers.cpp, source: ef98cb24939fe6bc}
  '2': {answer: 8228c6ffceb1891b, encoding: utf-8, input: 3b6d89d2eca24a42, origin: f00cf60f44a7bae0, reference: euclid_on_powers.cpp, source: ef98cb24939fe6bc}
  '3': {answer: d19823cd6fb5533b, encoding: utf-8, input: 13da374f1ca2319a, origin: 67a526f954c95a91, reference: euclid_on_powers.cpp, source: ef98cb24939fe6bc}
  '4': {answer: ed4ea85aeb9badc7, encoding: utf-8, input: 319d3d50839bd223, origin: 63fb114a5426b8d5, reference: euclid_on_powers.cpp, source: ef98cb24939fe6bc}
  '5': {answer: f79428eeced2cf12, encoding: utf-8, input: 3eaf1a1e368cf342, origin: 403e8e2661a427bd, reference: euclid_on_powers.cpp, source: ef98cb24939fe6bc}
  '6': {answer: 6d8af82ed51348ba, encoding: utf-8, input: 597867ac67b3c17a, origin: dd2c85b8ac3b47f4, reference: euclid_on_powers.cpp, source: ef98cb24939fe6bc}
  '7': {answer: 8c2da2f7b8bb6f2f, encoding: utf-8, input: 2915f24d816737ce, origin: fdedd8a36ca38700, reference: euclid_on_powers.cpp, source: ef98cb24939fe6bc}
  '8': {answer: ed4ea85aeb9badc7, encoding: utf-8, input: a322fd39b2b520ad, origin: 91c876fb778f8665, reference: euclid_on_powers.cpp, source: ef98cb24939fe6bc}
  '9': {answer: 58908d43c124576c, encoding: utf-8, input: 3e4862afd41202a6, origin: d2fa745e59a235fc, reference: euclid_on_powers.cpp, source: ef98cb24939fe6bc}
