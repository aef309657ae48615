name: rlike-r
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - r-base=4.5
  - rpy2
  - r-broom
  - r-car
  - r-jsonlite
  - r-lmtest
  - r-mass
  - r-sandwich
