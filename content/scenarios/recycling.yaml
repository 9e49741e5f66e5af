# A made-up sorting machine that does worst on its smallest class.
title: {ko: 재활용품 분류, en: Sorting recycling}
labels:
  paper: {ko: 종이, en: paper}
  plastic: {ko: 플라스틱, en: plastic}
  glass: {ko: 유리, en: glass}
matrix:
  - [54, 6, 0]
  - [7, 21, 2]
  - [1, 6, 3]
