name: rlike-r
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - r-base=4.5
  - rpy2
  - r-boot
  - r-broom
  - r-car
  - r-caret
  - r-catools
  - r-class
  - r-emmeans
  - r-faraway
  - r-islr
  - r-jsonlite
  - r-leaps
  - r-lmtest
  - r-mass
  - r-moments
  - r-pls
  - r-psych
  - r-sandwich
  - r-stargazer
