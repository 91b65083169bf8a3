"""The experiment cells of each paper. Names become objects only here."""
