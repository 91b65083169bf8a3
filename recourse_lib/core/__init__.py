"""What both papers share: arrays, errors, seeds, schemas and classifiers."""
