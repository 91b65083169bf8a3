"""The algorithms of ICR, HARE and PEAR, with their models and tables. They need nothing but `base`."""
