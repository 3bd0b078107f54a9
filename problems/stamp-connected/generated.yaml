# 由 `judge generate` 维护。摘要变了的测试点视为你手工修改的。
# Kept by `judge generate`. A test whose digest has changed counts as yours.
format: 2
tests:
  '1': {answer: a115e91c2e84c307, encoding: utf-8, input: 03456f71f12b51c7, origin: abc82b0186956939, reference: breadth_first.py, source: aef828cac7bb3e44}
  '10': {answer: cfe72034a9f298fb, encoding: utf-8, input: 87379e68b248b859, origin: 97c48a2bbe9007ed, reference: breadth_first.py, source: aef828cac7bb3e44}
  '11': {answer: cfe72034a9f298fb, encoding: utf-8, input: 60abf36c7c1bcbb6, origin: b20e187773f9d48d, reference: breadth_first.py, source: aef828cac7bb3e44}
  '12': {answer: cfe72034a9f298fb, encoding: utf-8, input: 84d4efa2dedf3f44, origin: f76b1b6368887b03, reference: breadth_first.py, source: aef828cac7bb3e44}
  '13': {answer: cfe72034a9f298fb, encoding: utf-8, input: d85799767d358753, origin: 2ed01d853592a209, reference: breadth_first.py, source: aef828cac7bb3e44}
  '14': {answer: a115e91c2e84c307, encoding: utf-8, input: f50a51dbca97c3d7, origin: 000e1132e4d1eba6, reference: breadth_first.py, source: aef828cac7bb3e44}
  '2': {answer: cfe72034a9f298fb, encoding: utf-8, input: 482ccdb7416ee668, origin: ab4415540009fc94, reference: breadth_first.py, source: aef828cac7bb3e44}
  '3': {answer: a115e91c2e84c307, encoding: utf-8, input: 81b0f159197570f6, origin: ed3104f6947b4293, reference: breadth_first.py, source: aef828cac7bb3e44}
  '4': {answer: cfe72034a9f298fb, encoding: utf-8, input: 1383bcebeb35f2fe, origin: 32f5e3b29d2cb175, reference: breadth_first.py, source: aef828cac7bb3e44}
  '5': {answer: cfe72034a9f298fb, encoding: utf-8, input: 533ba73e0279a7b4, origin: 86357159a87917fc, reference: breadth_first.py, source: aef828cac7bb3e44}
  '6': {answer: cfe72034a9f298fb, encoding: utf-8, input: 18a4cd25f842b085, origin: 8504392453e6ebb2, reference: breadth_first.py, source: aef828cac7bb3e44}
  '7': {answer: a115e91c2e84c307, encoding: utf-8, input: 40eaff75bbba8e34, origin: 7a658a98c04dbe77, reference: breadth_first.py, source: aef828cac7bb3e44}
  '8': {answer: a115e91c2e84c307, encoding: utf-8, input: 19e580f81ce586f5, origin: e3c3b470f6c983e1, reference: breadth_first.py, source: aef828cac7bb3e44}
  '9': {answer: a115e91c2e84c307, encoding: utf-8, input: 150fbebc318aec90, origin: b7e9ee48a56de780, reference: breadth_first.py, source: aef828cac7bb3e44}
