# conda env create -f environment.yml, from the top of the checkout. pyproject.toml lists the dependencies.
name: recourse
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - -c constraints.txt
      - -e .[test]
