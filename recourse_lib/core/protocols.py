"""Every experiment runs twice: as the authors' code really ran it, and with that code's flaws repaired."""

PROTOCOLS = ("published", "corrected")
