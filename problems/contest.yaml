format: 1
title:
  zh: 2016 年第七届蓝桥杯省赛（C/C++ B 组）
  en: Lanqiao Cup 2016, provincial round (C/C++ group B)
problems:
  coal-pyramid: 3
  birthday-candles: 5
  digit-fractions: 11
  quicksort-blank: 9
  delegation-blank: 13
  number-grid: 15
  stamp-cutting: 19
  four-squares: 21
  bottle-swaps: 23
  largest-ratio: 31
