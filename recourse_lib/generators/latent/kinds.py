"""The latent generators by name. Each has `TRAINING`, `train`, `reconstruct`, and a call that searches."""

from typing import Any

from recourse_lib.generators.latent.cchvae import Cchvae
from recourse_lib.generators.latent.clue import Clue
from recourse_lib.generators.latent.cruds import Cruds

LATENT: dict[str, Any] = {"cchvae": Cchvae, "clue": Clue, "cruds": Cruds}
