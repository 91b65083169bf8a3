"""A neighbour that the plug-ins import."""

EFFECT = 2.0
STRETCH = 1.0
